package console

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgNoFile = i18n.Phrase{
		EN: "Choose a file.",
		PT: "Escolha um ficheiro.",
	}
	msgEmptyFile = i18n.Phrase{
		EN: "The file is empty: it has no rows to import.",
		PT: "O ficheiro está vazio: não tem linhas para importar.",
	}
	msgNewSupplier = i18n.Phrase{
		EN: "a new supplier",
		PT: "um fornecedor novo",
	}
)
