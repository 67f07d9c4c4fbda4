package money

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgNotNumber = i18n.Phrase{
		EN: `is not a number. Write it like "1234.50".`,
		PT: `não é um número. Escreva-o como "1234,50".`,
	}
	msgAmbiguous = i18n.Phrase{
		EN: "%q is ambiguous. Write %q or %q.",
		PT: "%q é ambíguo. Escreva %q ou %q.",
	}
	msgTooPrecise = i18n.Phrase{
		EN: "has more than 6 decimals. Round it yourself.",
		PT: "tem mais de 6 casas decimais. Arredonde-o primeiro.",
	}
	msgOutOfRange = i18n.Phrase{
		EN: "is too large. Use at most 12 digits before the point.",
		PT: "é demasiado grande. Use no máximo 12 algarismos na parte inteira.",
	}
	msgResultTooLarge = i18n.Phrase{
		EN: "gives an amount of more than 12 digits. Check the figures.",
		PT: "dá um valor com mais de 12 algarismos. Verifique os números.",
	}
)
