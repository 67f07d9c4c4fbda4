package console

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgEditedMeanwhile = i18n.Phrase{
		EN: "Someone changed this while you were editing, so nothing was saved yet. What you typed is kept: check it, and save again.",
		PT: "Alguém alterou isto enquanto editava, por isso ainda nada foi guardado. O que escreveu mantém-se: verifique e guarde de novo.",
	}
	msgSavedBefore = i18n.Phrase{
		EN: "This form was already saved once, with other values. Save it again only to add a second record.",
		PT: "Este formulário já foi guardado uma vez, com outros valores. Só o guarde de novo se quiser um segundo registo.",
	}
	msgCheckFields = i18n.Phrase{
		EN: "Nothing was saved. Check the marked fields.",
		PT: "Nada foi guardado. Verifique os campos assinalados.",
	}
	msgAmbiguous = i18n.Phrase{
		EN: "%q can be read in two ways. Write %q or %q.",
		PT: "%q pode ler-se de duas maneiras. Escreva %q ou %q.",
	}
	msgNotHours = i18n.Phrase{
		EN: "write up to 24 hours, such as 8, 7.5 or 7h30.",
		PT: "escreva até 24 horas, como 8, 7,5 ou 7h30.",
	}
	msgLikeContacts = i18n.Phrase{
		EN: "The same name or phone is in another contact: %s.",
		PT: "Já há outro contacto com o mesmo nome ou telefone: %s.",
	}
	msgNameTaken = i18n.Phrase{
		EN: "someone in the crew has this name. Add a surname or a nickname, to tell them apart.",
		PT: "já há alguém na equipa com este nome. Junte um apelido ou uma alcunha, para os distinguir.",
	}
	msgNotEditable = i18n.Phrase{
		EN: "This has been decided, and can no longer be edited.",
		PT: "Isto já foi decidido, e não pode ser editado.",
	}
	msgNewRecord      = i18n.Phrase{EN: "New %s", PT: "Acrescentar %s"}
	msgEditRecord     = i18n.Phrase{EN: "Edit %s", PT: "Editar %s"}
	msgLocalAssistant = i18n.Phrase{EN: "Local assistant", PT: "Assistente local"}
	msgNoPage         = i18n.Phrase{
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
	msgNoLogoChosen = i18n.Phrase{
		EN: "Choose a PNG or JPEG file.",
		PT: "Escolha um ficheiro PNG ou JPEG.",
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
	msgLongValue = i18n.Phrase{
		EN: "changed",
		PT: "alterado",
	}
	msgYourKey = i18n.Phrase{
		EN: "YOUR_KEY",
		PT: "A_SUA_CHAVE",
	}
	msgNeeded = i18n.Phrase{
		EN: "is needed.",
		PT: "é obrigatório.",
	}
	msgWelcome = i18n.Phrase{
		EN: "Welcome. Who are you?",
		PT: "Boas-vindas. Quem é a sua empresa?",
	}
	msgWelcomeIntro = i18n.Phrase{
		EN: "Quotes and invoices carry these details, and a finalized one keeps them. You can change them later in the settings.",
		PT: "Os orçamentos e as faturas levam estes dados, e um documento finalizado fica com eles. Pode alterá-los mais tarde nas definições.",
	}
)

var welcomeLabels = map[string]i18n.Phrase{
	"ownName": {EN: "Your name", PT: "O seu nome"},
	"name":    {EN: "The firm's name", PT: "Nome da empresa"},
}
