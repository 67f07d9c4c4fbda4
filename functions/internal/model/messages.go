package model

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgBadID = i18n.Phrase{
		EN: "is not an id. Use the id of a record as a list or a search returned it.",
		PT: "não é um id. Use o id de um registo tal como uma lista ou uma pesquisa o devolveu.",
	}
	msgBadZone = i18n.Phrase{
		EN: "is not a time zone. Use one like Europe/Lisbon or Atlantic/Azores.",
		PT: "não é um fuso horário. Use um como Europe/Lisbon ou Atlantic/Azores.",
	}
	msgBadDate = i18n.Phrase{
		EN: "is not a date. Write it as YYYY-MM-DD.",
		PT: "não é uma data. Escreva-a como AAAA-MM-DD.",
	}
	msgBadClock = i18n.Phrase{
		EN: "is not a time of day. Write it as HH:MM.",
		PT: "não é uma hora. Escreva-a como HH:MM.",
	}
	msgBadMoment = i18n.Phrase{
		EN: "is not a date or an instant. Write 2027-03-01 or 2027-03-01T08:00:00Z.",
		PT: "não é uma data nem um instante. Escreva 2027-03-01 ou 2027-03-01T08:00:00Z.",
	}
	msgSkippedTime = i18n.Phrase{
		EN: "%s does not exist: the clocks go forward.",
		PT: "%s não existe: os relógios adiantam.",
	}
	msgRepeatedTime = i18n.Phrase{
		EN: "%s happens twice: the clocks go back.",
		PT: "%s ocorre duas vezes: os relógios atrasam.",
	}
	msgGiveOffset = i18n.Phrase{
		EN: "%s Give the time with its UTC offset.",
		PT: "%s Indique a hora com o desvio de UTC.",
	}
	msgGiveMinutes = i18n.Phrase{
		EN: "%s Give minutes in place of start and end.",
		PT: "%s Indique minutes em vez de start e end.",
	}
	msgBadEmail = i18n.Phrase{
		EN: "is not an e-mail address. Write one like name@example.com.",
		PT: "não é um endereço de e-mail. Escreva um como nome@example.com.",
	}
	msgBadNIF = i18n.Phrase{
		EN: "is not a NIF. Give 9 digits, or a foreign number with its country code first.",
		PT: "não é um NIF. Indique 9 algarismos, ou um número estrangeiro começado pelo código do país.",
	}
	msgNIFCheckDigit = i18n.Phrase{
		EN: "fails the Portuguese check digit. Confirm the number; a foreign one starts with its country code.",
		PT: "falha o dígito de controlo. Confirme o número; um número estrangeiro começa pelo código do país.",
	}

	msgBadIBAN = i18n.Phrase{
		EN: "is not an IBAN. A Portuguese one is PT50 and 21 digits.",
		PT: "não é um IBAN. Um português tem PT50 e 21 algarismos.",
	}
	msgIBANCheckDigits = i18n.Phrase{
		EN: "has a wrong digit. Copy it again from the bank.",
		PT: "tem um algarismo errado. Copie-o de novo do banco.",
	}

	msgEndNotAfterStart = i18n.Phrase{
		EN: "must be after start.",
		PT: "tem de ser depois de start.",
	}
	msgAssignmentTooLong = i18n.Phrase{
		EN: "is more than two years after start. Split the assignment.",
		PT: "fica mais de dois anos depois de start. Divida a marcação.",
	}
	msgNoMinutes = i18n.Phrase{
		EN: "is required, unless you give start and end.",
		PT: "é obrigatório, a não ser que indique start e end.",
	}
	msgBreakAlone = i18n.Phrase{
		EN: "needs start and end. With minutes, give the time worked and leave this out.",
		PT: "precisa de start e end. Com minutes, indique o tempo trabalhado e retire este campo.",
	}
	msgStartAndEnd = i18n.Phrase{
		EN: "is missing. Give both start and end, or only minutes.",
		PT: "está em falta. Indique start e end, ou apenas minutes.",
	}
	msgBreakTooLong = i18n.Phrase{
		EN: "leaves no time worked. Check start, end and the break.",
		PT: "não deixa tempo de trabalho. Verifique start, end e a pausa.",
	}
	msgMinutesComputed = i18n.Phrase{
		EN: "disagrees with start, end and breakMinutes. Leave it out, or clear those.",
		PT: "não bate certo com start, end e breakMinutes. Retire-o, ou limpe esses campos.",
	}

	msgOnlyItemsPriced = i18n.Phrase{
		EN: "only an item takes unitPrice, discountPercent, vatRate, catalogItemId or measurements. Clear them, or make it an item.",
		PT: "só um item aceita unitPrice, discountPercent, vatRate, catalogItemId ou measurements. Limpe-os, ou mude o tipo para item.",
	}
	msgCodeNeedsZeroRate = i18n.Phrase{
		EN: "needs vatRate 0. Clear it, or set the rate to 0.",
		PT: "precisa de vatRate 0. Limpe-o, ou ponha a taxa a 0.",
	}
	msgEmptyMeasurement = i18n.Phrase{
		EN: "has no figures. Give count, length, width or height.",
		PT: "não tem valores. Indique count, length, width ou height.",
	}
	msgMeasuredTooLarge = i18n.Phrase{
		EN: "sum to more than 12 digits. Check the figures.",
		PT: "somam mais de 12 algarismos. Verifique os valores.",
	}
	msgQuantityMeasured = i18n.Phrase{
		EN: "comes from the measurements. Change those, or send measurements: null with the quantity.",
		PT: "resulta das medições. Altere-as, ou envie measurements: null com a quantidade.",
	}

	msgMissingPrice = i18n.Phrase{
		EN: "These lines have no price, and are not in the totals: %s.",
		PT: "Estas linhas não têm preço e não entram nos totais: %s.",
	}
	msgForeignRate = i18n.Phrase{
		EN: "These lines have a VAT rate that the firm's tax region does not use: %s.",
		PT: "Estas linhas têm uma taxa de IVA que não existe na região fiscal da empresa: %s.",
	}
	msgMissingCode = i18n.Phrase{
		EN: "These lines have 0%% VAT and no exemption code: %s.",
		PT: "Estas linhas têm IVA a 0%% sem código de isenção: %s.",
	}
	msgUnknownCode = i18n.Phrase{
		EN: "These lines have an unknown exemption code: %s.",
		PT: "Estas linhas têm um código de isenção desconhecido: %s.",
	}
	msgReducedMaterials = i18n.Phrase{
		EN: "Materials at the reduced VAT rate are more than %d%% of the job, so the normal rate may apply to them.",
		PT: "Os materiais à taxa reduzida de IVA passam de %d%% da obra, pelo que pode aplicar-se-lhes a taxa normal.",
	}
	msgNames = i18n.Phrase{
		EN: "%s",
		PT: "%s",
	}
	msgNamesAndMore = i18n.Phrase{
		EN: "%s and %d more",
		PT: "%s e mais %d",
	}
	msgBadDayOff = i18n.Phrase{
		EN: "must be MM-DD for a day of every year, or YYYY-MM-DD for one day.",
		PT: "tem de ser MM-DD para um dia de todos os anos, ou AAAA-MM-DD para um só dia.",
	}
)
