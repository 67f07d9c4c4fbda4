package console

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgNoPage = i18n.Phrase{
		EN: "There is no such page or record.",
		PT: "Essa página ou esse registo não existe.",
	}
	msgOtherFirm = i18n.Phrase{
		EN: "That link is not for your firm. If you have another account, sign out and open it again.",
		PT: "Essa ligação não é da sua empresa. Se tem outra conta, saia e abra-a de novo.",
	}
	msgChangedMeanwhile = i18n.Phrase{
		EN: "The record has changed since this page was shown, so nothing was done. Open it again and check it.",
		PT: "O registo foi alterado depois de esta página ser mostrada, por isso nada foi feito. Abra-o de novo e verifique-o.",
	}
	msgNoDecision = i18n.Phrase{
		EN: "The form held no decision. Use one of its buttons.",
		PT: "O formulário não trazia nenhuma decisão. Use um dos botões.",
	}
	msgNoHoursChosen = i18n.Phrase{
		EN: "Tick at least one entry.",
		PT: "Assinale pelo menos um registo.",
	}
	msgNoScope = i18n.Phrase{
		EN: "tick Read, Write or both.",
		PT: "assinale Ler, Escrever ou ambos.",
	}
	msgAskedBy = i18n.Phrase{
		EN: "Asked by %s",
		PT: "Pedido por %s",
	}
	msgVersion = i18n.Phrase{
		EN: "version %d",
		PT: "versão %d",
	}
)
