package positions

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgTooManyPositions = i18n.Phrase{
		EN: "would be more than %d. Split the document.",
		PT: "passariam de %d. Divida o documento.",
	}
	msgPositionsTooLarge = i18n.Phrase{
		EN: "would take more than %d MiB. Shorten the descriptions, or split the document.",
		PT: "ocupariam mais de %d MiB. Encurte as descrições, ou divida o documento.",
	}
	msgPositionTwice = i18n.Phrase{
		EN: "appears twice. Give each line once.",
		PT: "aparece duas vezes. Indique cada linha uma só vez.",
	}
	msgUnknownPosition = i18n.Phrase{
		EN: "names no line of this record. Use an id from its positions, or leave the id out to add a line.",
		PT: "não é de nenhuma linha deste registo. Use um id das suas posições, ou omita o id para acrescentar uma linha.",
	}
	msgUnknownAfter = i18n.Phrase{
		EN: "names no other line of this record. Use an id from its positions.",
		PT: "não é de nenhuma outra linha deste registo. Use um id das suas posições.",
	}
	msgNeedsKeepOthers = i18n.Phrase{
		EN: "afterId and remove need editor.keepOthers: true.",
		PT: "afterId e remove precisam de editor.keepOthers: true.",
	}
	msgRemoveCount = i18n.Phrase{
		EN: "must equal the number of lines that this change drops. To change some lines and keep the rest, set editor.keepOthers: true.",
		PT: "tem de ser igual ao número de linhas que esta alteração elimina. Para alterar algumas linhas e manter as outras, use editor.keepOthers: true.",
	}
	msgWouldRemove = i18n.Phrase{
		EN: "It would drop %d of %d.",
		PT: "Eliminaria %d de %d.",
	}
	msgItemsArchived = i18n.Phrase{
		EN: "These catalog items are archived or have an archived component, so their prices and costs may be out of date: %s.",
		PT: "Estes artigos estão arquivados ou têm um componente arquivado, pelo que os preços e os custos podem estar desatualizados: %s.",
	}
	msgChangesCut = i18n.Phrase{
		EN: "All changes were saved, but changes.positions has room for only %d of the %d touched lines. Get the record to read the rest.",
		PT: "Todas as alterações foram guardadas, mas changes.positions só tem espaço para %d das %d linhas alteradas. Leia o registo para ver as restantes.",
	}
)
