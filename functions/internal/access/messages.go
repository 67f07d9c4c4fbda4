package access

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgNoCredential = i18n.Phrase{
		EN: `No credential was given. Send an API key or an access token as "Authorization: Bearer …", or set AEDIFICA_API_KEY on stdio.`,
		PT: `Falta a credencial. Envie uma chave de API ou um token de acesso em "Authorization: Bearer …", ou defina AEDIFICA_API_KEY em stdio.`,
	}
	msgRefused = i18n.Phrase{
		EN: "The credential is unknown, expired or revoked, or its creator is no longer an owner or admin. Ask an owner for a new one.",
		PT: "A credencial é desconhecida, expirou ou foi revogada, ou quem a criou já não é proprietário nem administrador. Peça uma nova a um proprietário.",
	}
	msgTestKeyRefused = i18n.Phrase{
		EN: "A test key works only against the Firestore emulator. Use a key that starts with aed_live_.",
		PT: "Uma chave de teste só funciona com o emulador do Firestore. Use uma chave começada por aed_live_.",
	}
	msgRateLimited = i18n.Phrase{
		EN: "This credential has made its %d requests for this minute. Wait %d seconds.",
		PT: "Esta credencial já fez os seus %d pedidos deste minuto. Aguarde %d segundos.",
	}
	msgNotManager = i18n.Phrase{
		EN: "Only an owner or admin of the firm can do this.",
		PT: "Só um proprietário ou administrador da empresa pode fazer isto.",
	}
	msgNoSuchOrg = i18n.Phrase{
		EN: "There is no organization with that id in this store.",
		PT: "Não existe nenhuma organização com esse id nestes dados.",
	}
	msgAlreadyMember = i18n.Phrase{
		EN: "That person already belongs to an organization, and can belong to only one.",
		PT: "Essa pessoa já pertence a uma organização, e só pode pertencer a uma.",
	}
	msgLocalOnly = i18n.Phrase{
		EN: "This works only on the local store. Unset GCLOUD_PROJECT and FIREBASE_CONFIG to use it.",
		PT: "Isto só funciona com os dados locais. Retire GCLOUD_PROJECT e FIREBASE_CONFIG para os usar.",
	}
	msgExpiryPast = i18n.Phrase{
		EN: "is in the past. Give today or a later day.",
		PT: "já passou. Indique o dia de hoje ou um posterior.",
	}
	msgKeyEnded = i18n.Phrase{
		EN: "That key is revoked or expired. Create a new one.",
		PT: "Essa chave foi revogada ou expirou. Crie uma nova.",
	}
	msgNoSuchCredential = i18n.Phrase{
		EN: "The firm has no credential with that id.",
		PT: "A empresa não tem nenhuma credencial com esse id.",
	}
	msgSignedElsewhere = i18n.Phrase{
		EN: "This credential signs its requests, so it works only over HTTP on /mcp, /v1/tools and /v1/tools/call. On stdio, set AEDIFICA_URL and AEDIFICA_SIGNING_SECRET.",
		PT: "Esta credencial assina os pedidos, pelo que só funciona por HTTP em /mcp, /v1/tools e /v1/tools/call. Em stdio, defina AEDIFICA_URL e AEDIFICA_SIGNING_SECRET.",
	}
	msgUnsigned = i18n.Phrase{
		EN: "This credential needs x-timestamp (epoch seconds) and x-signature on each request. The bridge adds them when AEDIFICA_SIGNING_SECRET is set.",
		PT: "Esta credencial exige x-timestamp (segundos desde a época Unix) e x-signature em cada pedido. A ponte acrescenta-os quando AEDIFICA_SIGNING_SECRET está definido.",
	}
	msgWrongSignature = i18n.Phrase{
		EN: "The signature does not match. Check the signing secret, and send sha256= and the hex HMAC-SHA256 of the timestamp, a dot and the exact body.",
		PT: "A assinatura não confere. Verifique o segredo de assinatura e envie sha256= seguido do HMAC-SHA256, em hexadecimal, do timestamp, de um ponto e do corpo exato.",
	}
	msgStaleSignature = i18n.Phrase{
		EN: "x-timestamp is more than 300 seconds from the server's clock, which reads %d. Check your clock, and sign again.",
		PT: "O x-timestamp está a mais de 300 segundos do relógio do servidor, que marca %d. Acerte o relógio e assine de novo.",
	}
	msgReplayed = i18n.Phrase{
		EN: "This signed request was already received. Sign each attempt anew, with a fresh nonce or JSON-RPC id.",
		PT: "Este pedido assinado já foi recebido. Assine cada tentativa de novo, com outro nonce ou id JSON-RPC.",
	}
	msgNoSuchService = i18n.Phrase{
		EN: "No service in use has that id. Check it with whoever runs the assistant.",
		PT: "Nenhum serviço em uso tem esse id. Confirme-o com quem gere o assistente.",
	}
	msgServiceFull = i18n.Phrase{
		EN: "This service already has its %d firms. Whoever runs the assistant can create another.",
		PT: "Este serviço já tem as suas %d empresas. Quem gere o assistente pode criar outro.",
	}
	msgKeylessSpent = i18n.Phrase{
		EN: "This address has made its %d calls without a key for this hour. Wait %d seconds, or use an API key.",
		PT: "Este endereço já fez as suas %d chamadas sem chave desta hora. Aguarde %d segundos, ou use uma chave de API.",
	}
	msgKeylessFull = i18n.Phrase{
		EN: "This server has served its %d calls without a key for this hour. Wait %d seconds, or use an API key.",
		PT: "Este servidor já atendeu as suas %d chamadas sem chave desta hora. Aguarde %d segundos, ou use uma chave de API.",
	}
	msgPeopleOnly = i18n.Phrase{
		EN: "Only a signed-in person can do this. Ask one with a request_* tool.",
		PT: "Só uma pessoa com sessão iniciada pode fazer isto. Peça-lho com uma ferramenta request_*.",
	}
	msgKeyMadeBefore = i18n.Phrase{
		EN: "That key was already created, and its secret is shown only once. If you did not copy it, rotate the key.",
		PT: "Essa chave já foi criada, e o seu segredo só é mostrado uma vez. Se não o copiou, renove a chave.",
	}
	msgRotatedBefore = i18n.Phrase{
		EN: "That key was already rotated, so it was left as it is. The newest secret still works.",
		PT: "Essa chave já foi renovada, por isso ficou como estava. O segredo mais recente continua a funcionar.",
	}
	msgOwnLogin = i18n.Phrase{
		EN: "You cannot remove your own login. Ask another owner.",
		PT: "Não pode retirar o seu próprio acesso. Peça a outro proprietário.",
	}
	msgOwnersLogin = i18n.Phrase{
		EN: "Only an owner can remove an owner's login.",
		PT: "Só um proprietário pode retirar o acesso a um proprietário.",
	}
)
