package crew

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgClash = i18n.Phrase{
		EN: `%s (%s) is also on "%s" (%s), from %s to %s.`,
		PT: `%s (%s) também está em "%s" (%s), de %s a %s.`,
	}
	msgOwnersOnly = i18n.Phrase{
		EN: "Only an owner can make or change an owner.",
		PT: "Só um proprietário pode nomear ou alterar um proprietário.",
	}
	msgEmailIsLogin = i18n.Phrase{
		EN: "is the one that this member signs in with. To change it, remove their login, and invite them again at the new one.",
		PT: "é aquele com que este membro entra. Para o mudar, retire-lhe o acesso e convide-o de novo com o novo.",
	}
	msgEmailTaken = i18n.Phrase{
		EN: `already belongs to "%s".`,
		PT: `já pertence a "%s".`,
	}
	msgLastOwner = i18n.Phrase{
		EN: "The firm needs an owner who can sign in. Make someone else an owner first.",
		PT: "A empresa precisa de um proprietário que possa iniciar sessão. Nomeie primeiro outro proprietário.",
	}
	msgHoursDecided = i18n.Phrase{
		EN: "A person has already approved or rejected these hours. To correct them, ask a person to reopen them on their week's page; do not record them again.",
		PT: "Uma pessoa já aprovou ou rejeitou estas horas. Para as corrigir, peça a uma pessoa que as reabra na página da semana; não as registe de novo.",
	}
	msgMoreClashes = i18n.Phrase{
		EN: "There are %d more clashes. See them with list_assignments.",
		PT: "Há mais %d sobreposições. Veja-as com list_assignments.",
	}
	msgOnlyDaysOff = i18n.Phrase{
		EN: "All of these days are days off, which an assignment of several days skips. Set everyDay to plan work on them.",
		PT: "Todos estes dias são de descanso, que uma marcação de vários dias salta. Defina everyDay para marcar trabalho neles.",
	}
	msgEndsSkipped = i18n.Phrase{
		EN: "No work is planned on %s, because an assignment of several days skips days off. Set everyDay to work on them.",
		PT: "Não ficou trabalho marcado em %s, porque uma marcação de vários dias salta os dias de descanso. Defina everyDay para os incluir.",
	}
	msgMemberLeft = i18n.Phrase{
		EN: "%s no longer works for the firm.",
		PT: "%s já não trabalha na empresa.",
	}
	msgJobEnded = i18n.Phrase{
		EN: `The job "%s" is completed or lost.`,
		PT: `A obra "%s" está concluída ou perdida.`,
	}
	msgHoursInAbsence = i18n.Phrase{
		EN: "Hours are recorded during this absence, on %s. Correct the one or the other.",
		PT: "Há horas registadas durante esta ausência, em %s. Corrija as horas ou a ausência.",
	}
	msgLongAgo = i18n.Phrase{
		EN: "Check the year, since this is long ago: %s.",
		PT: "Confirme o ano, porque já foi há muito tempo: %s.",
	}
	msgWorkedDaysOff = i18n.Phrase{
		EN: "The firm does not normally work on %s.",
		PT: "A empresa normalmente não trabalha em %s.",
	}
	msgFewMinutes = i18n.Phrase{
		EN: "Each entry has only %d minutes. If those were hours, correct the entries to %d minutes.",
		PT: "Cada registo tem apenas %d minutos. Se eram horas, corrija os registos para %d minutos.",
	}
	msgHoursOpen = i18n.Phrase{
		EN: "These hours have not been approved or rejected, so there is nothing to reopen.",
		PT: "Estas horas não foram aprovadas nem rejeitadas, por isso não há nada a reabrir.",
	}
	msgHoursOverlap = i18n.Phrase{
		EN: "overlaps other hours of the same member on %s. Change the times, or first correct or archive the other entry.",
		PT: "sobrepõe-se a outras horas do mesmo membro em %s. Mude o horário, ou corrija ou arquive primeiro o outro registo.",
	}
	msgOtherHours = i18n.Phrase{
		EN: "The other entry (%s) is from %s to %s.",
		PT: "O outro registo (%s) é das %s às %s.",
	}
	msgOverADay = i18n.Phrase{
		EN: "would give the member more than 24 hours on %s. Lower it, or first correct or archive that day's other entries.",
		PT: "daria ao membro mais de 24 horas em %s. Reduza-o, ou corrija ou arquive primeiro os outros registos desse dia.",
	}
	msgDayTotal = i18n.Phrase{
		EN: "The day would have %s.",
		PT: "O dia ficaria com %s.",
	}
	msgNothingLogged = i18n.Phrase{
		EN: "Nothing was recorded, because of one member (%s) on %s.",
		PT: "Nada foi registado, por causa de um membro (%s) em %s.",
	}
	msgTooManyEntries = i18n.Phrase{
		EN: "would make %d entries with these members, and one call takes up to %d. Split the dates among calls.",
		PT: "daria %d registos com estes membros, e uma chamada aceita até %d. Reparta as datas por várias chamadas.",
	}
	msgLongDay = i18n.Phrase{
		EN: "%s has %s in all, which is more than 12 hours.",
		PT: "%s tem %s ao todo, o que é mais de 12 horas.",
	}
	msgAbsent = i18n.Phrase{
		EN: "An absence is planned on %s.",
		PT: "Há uma ausência marcada em %s.",
	}
	msgFutureDate = i18n.Phrase{
		EN: "%s is in the future.",
		PT: "%s é uma data futura.",
	}
	msgMoreWarnings = i18n.Phrase{
		EN: "There are %d more warnings, which the week's page shows.",
		PT: "Há mais %d avisos, que a página da semana mostra.",
	}
	msgRepeated = i18n.Phrase{
		EN: "The same hours are recorded twice on %s. If they were worked once, archive one entry.",
		PT: "As mesmas horas estão registadas duas vezes em %s. Se só foram feitas uma vez, arquive um dos registos.",
	}
	msgMemberIs = i18n.Phrase{
		EN: "The member is %s. %s",
		PT: "O membro é %s. %s",
	}
	msgWork    = i18n.Phrase{EN: "Work", PT: "Trabalho"}
	msgAbsence = i18n.Phrase{EN: "Absence", PT: "Ausência"}
)
