package ui

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgOurFault = i18n.Phrase{
		EN: "Something went wrong on the server. Try again in a moment.",
		PT: "Ocorreu um erro no servidor. Tente de novo daqui a pouco.",
	}
	msgNoAnswer = i18n.Phrase{
		EN: "A service that Aedifica needs did not answer in time. Try again in a moment: nothing will be done twice.",
		PT: "Um serviço de que o Aedifica precisa não respondeu a tempo. Tente de novo daqui a pouco: nada será feito duas vezes.",
	}
	msgFormTooLarge = i18n.Phrase{
		EN: "What was sent is over %d MB.",
		PT: "O que foi enviado passa de %d MB.",
	}
	msgFormUnreadable = i18n.Phrase{
		EN: "The form did not arrive whole. Send it again.",
		PT: "O formulário não chegou inteiro. Envie-o de novo.",
	}
)
