package signin

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgSignedOut = i18n.Phrase{
		EN: "You are not signed in, so nothing was changed.",
		PT: "Não tem sessão iniciada, por isso nada foi alterado.",
	}
	msgNoProof = i18n.Phrase{
		EN: "This page could not show that it is the one where you signed in, so nothing was changed. Sign in again.",
		PT: "Esta página não conseguiu provar que é aquela onde entrou, por isso nada foi alterado. Entre de novo.",
	}
	msgForeignForm = i18n.Phrase{
		EN: "That form came from another site, so nothing was changed.",
		PT: "Esse formulário veio de outro site, por isso nada foi alterado.",
	}
	msgNeedsScript = i18n.Phrase{
		EN: "Allow JavaScript and site data for this address, and try again.",
		PT: "Permita JavaScript e dados de sites neste endereço, e tente de novo.",
	}
	msgDeadLink = i18n.Phrase{
		EN: "That link was already used, or has expired. Get a new one.",
		PT: "Essa ligação já foi usada, ou expirou. Obtenha uma nova.",
	}
	msgLinksAreLocal = i18n.Phrase{
		EN: "Sign-in links are for the local store. On Firebase, sign in at /app with your e-mail and password.",
		PT: "As ligações de entrada são para os dados locais. No Firebase, entre em /app com o seu e-mail e palavra-passe.",
	}
	msgBadEmail = i18n.Phrase{
		EN: "That is not an e-mail address.",
		PT: "Isso não é um endereço de e-mail.",
	}
	msgTooManyAttempts = i18n.Phrase{
		EN: "There were %d attempts for this e-mail. Wait %d seconds.",
		PT: "Já houve %d tentativas para este e-mail. Aguarde %d segundos.",
	}
	msgNoInvitations = i18n.Phrase{
		EN: "The local store has no invitations: only someone at this computer can sign in.",
		PT: "Os dados locais não têm convites: só entra quem está neste computador.",
	}
	msgMemberChanged = i18n.Phrase{
		EN: "The member has changed since this page was shown. Open it again.",
		PT: "O membro foi alterado depois de esta página ser mostrada. Abra-a de novo.",
	}
	msgCannotInvite = i18n.Phrase{
		EN: "Only an active owner or admin who has an e-mail, and no login yet, can be invited.",
		PT: "Só pode ser convidado um proprietário ou administrador ativo, com e-mail e ainda sem acesso.",
	}
	msgOwnersInviteOwners = i18n.Phrase{
		EN: "Only an owner can invite an owner.",
		PT: "Só um proprietário pode convidar um proprietário.",
	}
	msgShortPassword = i18n.Phrase{
		EN: "A new password needs at least %d characters. If this e-mail already has an account, give that account's password.",
		PT: "Uma nova palavra-passe precisa de pelo menos %d caracteres. Se este e-mail já tem conta, indique a palavra-passe dessa conta.",
	}
	msgAccountExists = i18n.Phrase{
		EN: "This e-mail already has an account. Give that account's password, or reset it first.",
		PT: "Este e-mail já tem conta. Indique a palavra-passe dessa conta, ou reponha-a primeiro.",
	}
	msgBelongsElsewhere = i18n.Phrase{
		EN: "This account already belongs to a firm, and can belong to only one. Ask for an invitation to another e-mail.",
		PT: "Esta conta já pertence a uma empresa, e só pode pertencer a uma. Peça um convite para outro e-mail.",
	}
)
