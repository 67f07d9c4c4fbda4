package projects

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgMembersUncosted = i18n.Phrase{
		EN: "The cost leaves out the hours of members with no hourly cost: %s.",
		PT: "O custo não inclui as horas de membros sem custo horário: %s.",
	}
	msgRevenueUncosted = i18n.Phrase{
		EN: "No cost was budgeted for %s of the revenue of %s, so the margin may be too high.",
		PT: "Não foi orçamentado custo para %s da receita de %s, pelo que a margem pode ser demasiado alta.",
	}
	msgPurchasesUnsorted = i18n.Phrase{
		EN: "Purchases with no cost kind count as goods. If some are subcontracts, the cost is up to %s too high: give them their kind.",
		PT: "As compras sem tipo de custo contam como materiais. Se algumas forem subempreitadas, o custo está até %s acima do real: indique-lhes o tipo.",
	}
	msgBudgetUnsorted = i18n.Phrase{
		EN: "Quoted lines with no cost kind count as goods. If they include labour, the cost is up to %s too high until the job is completed.",
		PT: "As linhas orçamentadas sem tipo de custo contam como materiais. Se incluírem mão de obra, o custo está até %s acima do real até a obra ser concluída.",
	}
	msgNoCosts = i18n.Phrase{
		EN: "There is no margin, because no cost is known: no line has one, and there are no purchases or costed hours.",
		PT: "Não há margem, porque não se conhece nenhum custo: nenhuma linha o tem, e não há compras nem horas com custo.",
	}
)
