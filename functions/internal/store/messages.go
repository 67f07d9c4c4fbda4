package store

import (
	"github.com/aedifica/aedifica/functions/internal/i18n"
)

var (
	msgUnreadableRow = i18n.Phrase{
		EN: "A stored record cannot be read, so the data may be damaged. Run `aedifica check` to see which.",
		PT: "Há um registo guardado que não pode ser lido, pelo que os dados podem estar danificados. Execute `aedifica check` para ver qual.",
	}
	msgTooHeavy = i18n.Phrase{
		EN: "This changes more than one commit can hold. Nothing was written: do it in smaller parts.",
		PT: "Isto altera mais do que cabe numa só gravação. Nada foi escrito: faça-o em partes mais pequenas.",
	}
)
