package projects

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgMembersUncosted = i18n.Phrase{
		EN: "The cost leaves out the hours of members with no hourly cost: %s.",
		PT: "O custo não inclui as horas de membros sem custo horário: %s.",
	}
	msgLinesUncosted = i18n.Phrase{
		EN: "The cost leaves out quote and extra lines that have no unitCost: %d.",
		PT: "O custo não inclui as linhas de orçamentos e trabalhos a mais sem unitCost: %d.",
	}
)
