package catalog

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgCodeTaken = i18n.Phrase{
		EN: "belongs to another catalog item, perhaps an archived one. Update that item, or choose another code.",
		PT: "pertence a outro artigo do catálogo, talvez arquivado. Altere esse artigo, ou escolha outro código.",
	}
)
