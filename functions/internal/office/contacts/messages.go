package contacts

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgSameNIF = i18n.Phrase{
		EN: "These contacts have the same NIF: %s.",
		PT: "Estes contactos têm o mesmo NIF: %s.",
	}
	msgSameEmail = i18n.Phrase{
		EN: "These contacts have the same e-mail: %s.",
		PT: "Estes contactos têm o mesmo e-mail: %s.",
	}
)
