package schema

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgBrokenJSON = i18n.Phrase{
		EN: "The input is not one JSON value. Send a single JSON object.",
		PT: "Os dados não são um único valor JSON. Envie um só objeto JSON.",
	}
	msgBrokenJSONAt = i18n.Phrase{
		EN: "The JSON is broken at byte %d (%v). Send a valid JSON object in UTF-8.",
		PT: "O JSON tem um erro no byte %d (%v). Envie um objeto JSON válido em UTF-8.",
	}
	msgRepeated = i18n.Phrase{
		EN: "is given twice. Give it once.",
		PT: "aparece duas vezes. Indique-o uma só vez.",
	}
	msgRequired = i18n.Phrase{
		EN: "is required and cannot be empty.",
		PT: "é obrigatório e não pode ficar vazio.",
	}
	msgServerSet = i18n.Phrase{
		EN: "is set by the server. Leave it out.",
		PT: "é definido pelo servidor. Retire-o.",
	}
	msgUnknownField = i18n.Phrase{
		EN: "cannot be given here. Leave it out, or use one of: %s.",
		PT: "não pode ser indicado aqui. Retire-o, ou use um destes: %s.",
	}
	msgNoFields = i18n.Phrase{
		EN: "cannot be given here. Send {}.",
		PT: "não pode ser indicado aqui. Envie {}.",
	}
	msgTooMany = i18n.Phrase{
		EN: "has %d items. Send at most %d.",
		PT: "tem %d elementos. Envie no máximo %d.",
	}
	msgTooLong = i18n.Phrase{
		EN: "has %d characters. Shorten it to %d.",
		PT: "tem %d caracteres. Reduza-o para %d.",
	}
	msgAtLeast = i18n.Phrase{
		EN: "must be %s or more.",
		PT: "tem de ser %s ou mais.",
	}
	msgAtMost = i18n.Phrase{
		EN: "must be %s or less.",
		PT: "tem de ser %s ou menos.",
	}
	msgBetween = i18n.Phrase{
		EN: "must be from %s to %s.",
		PT: "tem de estar entre %s e %s.",
	}
	msgWantOneOf = i18n.Phrase{
		EN: "must be one of: %s.",
		PT: "tem de ser um destes: %s.",
	}
	msgWantInteger = i18n.Phrase{
		EN: "must be a whole number.",
		PT: "tem de ser um número inteiro.",
	}
	msgWantBoolean = i18n.Phrase{
		EN: "must be true or false.",
		PT: "tem de ser true ou false.",
	}
	msgWantList = i18n.Phrase{
		EN: "must be an array.",
		PT: "tem de ser uma lista.",
	}
	msgWantString = i18n.Phrase{
		EN: "must be a string.",
		PT: "tem de ser uma cadeia de texto.",
	}
	msgWantObject = i18n.Phrase{
		EN: "must be an object.",
		PT: "tem de ser um objeto.",
	}
	msgWantInstant = i18n.Phrase{
		EN: "must be an instant, like 2027-01-04T09:30:00Z.",
		PT: "tem de ser um instante, como 2027-01-04T09:30:00Z.",
	}
	msgTooDeep = i18n.Phrase{
		EN: "is nested too deeply. Send at most %d levels.",
		PT: "tem demasiados níveis. Envie no máximo %d.",
	}
)
