package console

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgNoFile = i18n.Phrase{
		EN: "Choose a file.",
		PT: "Escolha um ficheiro.",
	}
	msgFieldTwice = i18n.Phrase{
		EN: "Two columns are set to %s. Go back, and keep one of them.",
		PT: "Há duas colunas definidas como %s. Volte atrás e mantenha só uma.",
	}
)
