package catalog

import "github.com/aedifica/aedifica/functions/internal/i18n"

var labels = map[string]i18n.Phrase{
	"components":    {EN: "Components, for one unit", PT: "Componentes, por unidade"},
	"catalogItemId": {EN: "Item", PT: "Artigo"},
	"wastePercent":  {EN: "Waste (%)", PT: "Desperdício (%)"},
	"adjustPrices":  {EN: "Price adjustments", PT: "Atualizações de preços"},
}

var adjustmentLabels = map[string]i18n.Phrase{
	"percent":       {EN: "Change (%)", PT: "Variação (%)"},
	"field":         {EN: "Applies to", PT: "Aplica-se a"},
	"unfinished":    {EN: "Unfinished", PT: "Por concluir"},
	"applied":       {EN: "Applied", PT: "Aplicada"},
	"undo":          {EN: "Undo", PT: "Reverter"},
	"itemsChanged":  {EN: "Items changed", PT: "Artigos alterados"},
	"itemsRestored": {EN: "Items restored", PT: "Artigos repostos"},
	"examples":      {EN: "Examples", PT: "Exemplos"},
	"undone":        {EN: "Undone", PT: "Revertida"},
}

var (
	msgCycle = i18n.Phrase{
		EN: "would make the item a part of itself. Remove the component that contains it.",
		PT: "faria do artigo uma parte de si próprio. Retire o componente que o contém.",
	}
	msgTooDeep = i18n.Phrase{
		EN: "would give this item, or one that it is part of, more than %d levels of components. List the deeper parts directly.",
		PT: "daria a este artigo, ou a outro de que ele faz parte, mais de %d níveis de componentes. Indique diretamente as partes mais profundas.",
	}
	msgCostIsTheSum = i18n.Phrase{
		EN: "is the sum of the item's components. Leave it out, or change or clear the components.",
		PT: "é a soma dos componentes do artigo. Não o indique, ou altere ou retire os componentes.",
	}
	msgUnitOfAPart = i18n.Phrase{
		EN: "cannot change together with the cost or price of a component, since other items' quantities of it would keep the old unit. Make a new item; or change the unit alone, then those quantities, and then the cost.",
		PT: "não pode mudar juntamente com o custo ou o preço de um componente, porque as quantidades noutros artigos ficariam na unidade antiga. Crie um artigo novo; ou mude só a unidade, depois essas quantidades, e depois o custo.",
	}
	msgCountedIn = i18n.Phrase{
		EN: "These items give their quantity of it in %s, so check them: %s.",
		PT: "Estes artigos indicam a sua quantidade em %s, por isso confirme-os: %s.",
	}
	msgRoundedBack = i18n.Phrase{
		EN: "Items that did not move, because the change is less than half a cent: %d. Set their values with more decimals, which later adjustments then keep.",
		PT: "Artigos que não mudaram, porque a variação é inferior a meio cêntimo: %d. Indique os seus valores com mais casas decimais, que as próximas atualizações mantêm.",
	}
	msgPricePinned = i18n.Phrase{
		EN: "The price is now fixed, and no longer follows the cost. To have it follow again, clear unitPrice and change markupPercent instead.",
		PT: "O preço ficou fixo e deixou de acompanhar o custo. Para voltar a acompanhá-lo, limpe unitPrice e altere antes markupPercent.",
	}
	msgZeroPercent = i18n.Phrase{
		EN: "must not be 0.",
		PT: "não pode ser 0.",
	}
	msgCategoryWords = i18n.Phrase{
		EN: "needs a letter or a digit. Leave it out to adjust every category.",
		PT: "precisa de uma letra ou de um algarismo. Não a indique para atualizar todas as categorias.",
	}
	msgUnfinishedTwice = i18n.Phrase{
		EN: "is being applied to these items already.",
		PT: "já está a ser aplicada a estes artigos.",
	}
	msgCallAgain = i18n.Phrase{
		EN: "The adjustment is not finished. Repeat it with the same data: it goes on where it stopped, and changes no item twice.",
		PT: "A atualização não terminou. Repita-a com os mesmos dados: continua onde parou e não altera nenhum artigo duas vezes.",
	}
	msgSoFar = i18n.Phrase{
		EN: "Items changed so far: %d.",
		PT: "Artigos alterados até agora: %d.",
	}
	msgWasUndone = i18n.Phrase{
		EN: "A person has undone this adjustment since.",
		PT: "Uma pessoa reverteu entretanto esta atualização.",
	}
	msgPricesLeft = i18n.Phrase{
		EN: "Items left as they are, because their price follows their cost: %d. Adjust unitCost to move them.",
		PT: "Artigos que ficaram como estavam, porque o preço acompanha o custo: %d. Atualize unitCost para os alterar.",
	}
	msgCostsLeft = i18n.Phrase{
		EN: "Items whose cost follows their components, and was not adjusted itself: %d.",
		PT: "Artigos cujo custo acompanha os componentes e não foi atualizado diretamente: %d.",
	}
	msgNothingChanged = i18n.Phrase{
		EN: "No item that fits the filters has a %s that this changes.",
		PT: "Nenhum artigo abrangido pelos filtros tem um %s que isto altere.",
	}
	msgCodeTaken = i18n.Phrase{
		EN: "belongs to another catalog item, perhaps an archived one. Update that item, or choose another code.",
		PT: "pertence a outro artigo do catálogo, talvez arquivado. Altere esse artigo, ou escolha outro código.",
	}
)
