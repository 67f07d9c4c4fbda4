package imports

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgImportNeedsDocument = i18n.Phrase{
		EN: "Positions need the id of the draft that they go into.",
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
	msgImportCatalogOnly = i18n.Phrase{
		EN: "Only a price list (catalog) has a supplier.",
		PT: "Só uma tabela de preços (catalog) tem fornecedor.",
	}
	msgImportHoursOnly = i18n.Phrase{
		EN: "Only hours (time_entries) have a member.",
		PT: "Só as horas (time_entries) têm colaborador.",
	}
	msgWhoseHours = i18n.Phrase{
		EN: "The file names nobody. Say whose hours they are (memberId).",
		PT: "O ficheiro não indica ninguém. Diga de quem são as horas (memberId).",
	}
	msgAnotherThing = i18n.Phrase{
		EN: "The row says %q, and a record with its code, NIF or e-mail is something else. Give the list its own supplier or correct the row; if it is the same one, allow new names (rename).",
		PT: "A linha diz %q, e há um registo com o mesmo código, NIF ou e-mail que é outra coisa. Indique o fornecedor da tabela ou corrija a linha; se for o mesmo, permita nomes novos (rename).",
	}
	msgAnotherArticle = i18n.Phrase{
		EN: "The row says %q, and the draft has something else under this number. Import the bill into a new draft; if it is the same article, allow new names (rename).",
		PT: "A linha diz %q, e o rascunho tem outra coisa com este número. Importe o mapa para um rascunho novo; se for o mesmo artigo, permita nomes novos (rename).",
	}
	msgAnotherRow = i18n.Phrase{
		EN: "another of these rows",
		PT: "outra destas linhas",
	}
	msgItIs = i18n.Phrase{
		EN: "The stored one is %q.",
		PT: "O que está guardado é %q.",
	}
	msgSeveralRecords = i18n.Phrase{
		EN: "%q could be any of several records. Add what tells them apart, such as a code, a supplier, a chapter or a NIF, or archive the spare ones.",
		PT: "%q pode ser qualquer um de vários registos. Acrescente o que os distingue, como um código, o fornecedor, o capítulo ou o NIF, ou arquive os que estão a mais.",
	}
	msgTheyAre = i18n.Phrase{
		EN: "They are: %s.",
		PT: "São: %s.",
	}
	msgOtherHours = i18n.Phrase{
		EN: "These %s may correct or repeat hours that the member already has on that day. If so, correct that entry, and import again. If they are more work, give start and end, or put the earlier hours in the file too.",
		PT: "Estas %s podem corrigir ou repetir horas que o colaborador já tem nesse dia. Se for o caso, corrija esse registo e importe de novo. Se for mais trabalho, indique o início e o fim, ou ponha também as horas anteriores no ficheiro.",
	}
	msgHoursThere = i18n.Phrase{
		EN: "That day has %s that the file lacks, and would have %s.",
		PT: "Esse dia já tem %s que o ficheiro não tem, e ficaria com %s.",
	}
	msgTooHeavy = i18n.Phrase{
		EN: "These rows change more than one commit can hold. Nothing was written: send them in two calls.",
		PT: "Estas linhas alteram mais do que cabe numa só gravação. Nada foi escrito: envie-as em duas chamadas.",
	}
	msgTooManyLookalikes = i18n.Phrase{
		EN: "Over %d records have the name or the phone of these rows. Give each row its code or its NIF.",
		PT: "Há mais de %d registos com o nome ou o telefone destas linhas. Dê a cada linha o seu código ou o seu NIF.",
	}
	msgStrayPart = i18n.Phrase{
		EN: "%q is part of an article, and the file does not say of which. Put that article's row above it.",
		PT: "%q é uma alínea, e o ficheiro não diz de que artigo. Ponha por cima a linha desse artigo.",
	}
	msgDidYouMean = i18n.Phrase{
		EN: "The firm has: %s.",
		PT: "A empresa tem: %s.",
	}
	msgWhoseList = i18n.Phrase{
		EN: "%q would change an item that has a supplier, and the list names none. Say whose list it is (supplierId), or add a Supplier column: each supplier then keeps its own prices.",
		PT: "%q iria alterar um artigo que tem fornecedor, e a tabela não indica nenhum. Diga de quem é a tabela (supplierId), ou acrescente uma coluna Fornecedor: cada fornecedor fica assim com os seus preços.",
	}
	msgSuppliedBy = i18n.Phrase{
		EN: "The stored one is %q, from %s.",
		PT: "O que está guardado é %q, de %s.",
	}
)
