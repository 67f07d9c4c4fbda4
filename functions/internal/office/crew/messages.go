package crew

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgClash = i18n.Phrase{
		EN: `%s (%s) is also on "%s" (%s), from %s to %s.`,
		PT: `%s (%s) também está em "%s" (%s), de %s a %s.`,
	}
	msgOwnersOnly = i18n.Phrase{
		EN: "Only an owner can make or change an owner.",
		PT: "Só um proprietário pode nomear ou alterar um proprietário.",
	}
	msgLastOwner = i18n.Phrase{
		EN: "The firm needs an owner who can sign in. Make someone else an owner first.",
		PT: "A empresa precisa de um proprietário que possa iniciar sessão. Nomeie primeiro outro proprietário.",
	}
	msgHoursDecided = i18n.Phrase{
		EN: "A person has already approved or rejected these hours.",
		PT: "Uma pessoa já aprovou ou rejeitou estas horas.",
	}
)
