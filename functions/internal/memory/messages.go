package memory

import (
	"github.com/aedifica/aedifica/functions/internal/i18n"
)

var (
	msgBusy = i18n.Phrase{
		EN: "The server is busy with other large jobs. Try again in a few seconds.",
		PT: "O servidor está ocupado com outros trabalhos grandes. Tente de novo dentro de alguns segundos.",
	}
)
