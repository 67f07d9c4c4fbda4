package ui

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgFormTooLarge = i18n.Phrase{
		EN: "What was sent is over %d MB.",
		PT: "O que foi enviado passa de %d MB.",
	}
	msgFormUnreadable = i18n.Phrase{
		EN: "The form did not arrive whole. Send it again.",
		PT: "O formulário não chegou inteiro. Envie-o de novo.",
	}
)
