package cli

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgOwner = i18n.Phrase{
		EN: "Owner",
		PT: "Proprietário",
	}
)
