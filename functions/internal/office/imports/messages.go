package imports

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgImportNeedsDocument = i18n.Phrase{
		EN: "Positions need the id of the draft to append them to.",
		PT: "As linhas precisam do id do rascunho a que serão acrescentadas.",
	}
	msgImportPositionsOnly = i18n.Phrase{
		EN: "documentId and version are for positions only.",
		PT: "documentId e version só se aplicam a positions.",
	}
	msgImportTwice = i18n.Phrase{
		EN: "Row %d has the same one. Keep one of the two rows.",
		PT: "A linha %d tem o mesmo. Mantenha só uma das duas linhas.",
	}
	msgImportRequired = i18n.Phrase{
		EN: "A new record needs this.",
		PT: "Um registo novo precisa deste campo.",
	}
	msgImportNoQuantity = i18n.Phrase{
		EN: "An item needs a quantity. Write it, or 0 if there is none yet.",
		PT: "Um artigo precisa de quantidade. Indique-a, ou 0 se ainda não houver.",
	}
	msgImportUnknownName = i18n.Phrase{
		EN: "Nobody and nothing in the firm is called %q. Write the name in full, or create the record first.",
		PT: "Não existe na empresa nenhum registo chamado %q. Escreva o nome completo, ou crie primeiro o registo.",
	}
	msgImportSharedName = i18n.Phrase{
		EN: "%q could mean more than one record. Write its id instead.",
		PT: "%q pode designar mais de um registo. Escreva antes o id.",
	}
	msgUploadGone = i18n.Phrase{
		EN: "An uploaded file is kept for one hour. Upload it again.",
		PT: "Um ficheiro carregado só é guardado durante uma hora. Carregue-o de novo.",
	}
)
