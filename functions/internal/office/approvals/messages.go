package approvals

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgAlreadyDecided = i18n.Phrase{
		EN: "Someone has already decided this request, and that decision stands.",
		PT: "Alguém já decidiu este pedido, e essa decisão mantém-se.",
	}
	msgChangedSinceShown = i18n.Phrase{
		EN: "The record has changed since this page was shown. Open it again.",
		PT: "O registo mudou depois de esta página ser mostrada. Abra-o de novo.",
	}
	msgNoteLength = i18n.Phrase{
		EN: "A note needs from 1 to %d characters.",
		PT: "Uma nota precisa de 1 a %d caracteres.",
	}
)
