package oauth

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgUnknownClient = i18n.Phrase{
		EN: "This server does not know that client_id. Remove the connection in the assistant and add it again.",
		PT: "Este servidor não conhece esse client_id. Remova a ligação no assistente e volte a adicioná-la.",
	}
	msgUnknownRedirect = i18n.Phrase{
		EN: "That redirect_uri is not one of the client's registered addresses.",
		PT: "Esse redirect_uri não é um dos endereços registados pela aplicação.",
	}
	msgRedirectForm = i18n.Phrase{
		EN: "Give one or more redirect addresses, each https, http on loopback or an application's own scheme, in ASCII with no fragment or user name.",
		PT: "Indique um ou mais endereços de retorno, cada um em https, em http local ou num esquema próprio da aplicação, em ASCII e sem fragmento nem nome de utilizador.",
	}
	msgRegistrationForm = i18n.Phrase{
		EN: "Send a JSON object with redirect_uris, a list of addresses, and optionally client_name.",
		PT: "Envie um objeto JSON com redirect_uris, uma lista de endereços, e opcionalmente client_name.",
	}
	msgRegistrationLong = i18n.Phrase{
		EN: "The name and redirect addresses are too long together. Register fewer addresses.",
		PT: "O nome e os endereços de retorno são demasiado longos no seu conjunto. Registe menos endereços.",
	}
	msgDocumentUnusable = i18n.Phrase{
		EN: "The client's metadata document cannot be used. %s",
		PT: "Não é possível usar o documento de metadados da aplicação. %s",
	}
	msgDocumentForm = i18n.Phrase{
		EN: "It must be JSON with redirect_uris, and a client_id equal to its own URL.",
		PT: "Tem de ser JSON com redirect_uris e um client_id igual ao seu próprio URL.",
	}
	msgDocumentNeedsSecret = i18n.Phrase{
		EN: "It must allow the token endpoint authentication method none.",
		PT: "Tem de permitir o método de autenticação none.",
	}
	msgBodyForm = i18n.Phrase{
		EN: "The body must be a URL-encoded form or a JSON object.",
		PT: "O corpo tem de ser um formulário codificado como URL ou um objeto JSON.",
	}
	msgMissing = i18n.Phrase{
		EN: "The parameter %s is missing.",
		PT: "Falta o parâmetro %s.",
	}
	msgRepeated = i18n.Phrase{
		EN: "The parameter %s has more than one value.",
		PT: "O parâmetro %s tem mais de um valor.",
	}
	msgStateLong = i18n.Phrase{
		EN: "The parameter state is over %d bytes.",
		PT: "O parâmetro state passa de %d bytes.",
	}
	msgNeedsPKCE = i18n.Phrase{
		EN: "PKCE is required: send code_challenge_method=S256, and the verifier's SHA-256 in base64url as code_challenge.",
		PT: "O PKCE é obrigatório: envie code_challenge_method=S256 e, em code_challenge, o SHA-256 do verificador em base64url.",
	}
	msgResponseType = i18n.Phrase{
		EN: "The response_type must be code.",
		PT: "O response_type tem de ser code.",
	}
	msgUnknownScope = i18n.Phrase{
		EN: "The scopes are read and write.",
		PT: "Os âmbitos são read e write.",
	}
	msgWrongResource = i18n.Phrase{
		EN: "The resource must be exactly %s",
		PT: "O recurso tem de ser exatamente %s",
	}
	msgGrantType = i18n.Phrase{
		EN: "The grant_type must be authorization_code or refresh_token.",
		PT: "O grant_type tem de ser authorization_code ou refresh_token.",
	}
	msgVerifierForm = i18n.Phrase{
		EN: "The code_verifier must be 43 to 128 letters, digits or -._~ characters.",
		PT: "O code_verifier tem de ter 43 a 128 letras, algarismos ou caracteres -._~",
	}
	msgDeadCode = i18n.Phrase{
		EN: "The code is unknown or has expired. Connect again.",
		PT: "O código é desconhecido ou expirou. Volte a ligar.",
	}
	msgCodeMismatch = i18n.Phrase{
		EN: "The code_verifier, client_id or redirect_uri is not the one that the code was issued for.",
		PT: "O code_verifier, o client_id ou o redirect_uri não é aquele para que o código foi emitido.",
	}
	msgCodeReplayed = i18n.Phrase{
		EN: "The code was already used, so its tokens are now revoked. Connect again.",
		PT: "O código já foi usado, pelo que os seus tokens foram revogados. Volte a ligar.",
	}
	msgDeadGrant = i18n.Phrase{
		EN: "The grant is unknown, expired, revoked or another client's, or the person who gave it is no longer an owner or admin. Connect again.",
		PT: "A autorização é desconhecida, expirou, foi revogada ou é de outra aplicação, ou quem a deu já não é proprietário nem administrador. Volte a ligar.",
	}
	msgRefreshReused = i18n.Phrase{
		EN: "The refresh token had already been replaced, so the grant is now revoked. Connect again.",
		PT: "O token de renovação já tinha sido substituído, pelo que a autorização foi revogada. Volte a ligar.",
	}
	msgRefreshRate = i18n.Phrase{
		EN: "This grant has been refreshed %d times in this minute. Wait %d seconds.",
		PT: "Esta autorização já foi renovada %d vezes neste minuto. Aguarde %d segundos.",
	}
	msgTryAgain = i18n.Phrase{
		EN: "The server could not finish the request. Try again.",
		PT: "O servidor não conseguiu concluir o pedido. Tente de novo.",
	}
	msgIDTokenInQuery = i18n.Phrase{
		EN: "An id_token must travel in the body of a POST, never in the address, which servers log.",
		PT: "Um id_token tem de seguir no corpo de um POST e nunca no endereço, que os servidores registam.",
	}
	msgNoIDTokens = i18n.Phrase{
		EN: "The local store has no Firebase users, so it takes no id_token. Consent in the browser.",
		PT: "Os dados locais não têm utilizadores Firebase, pelo que não aceitam um id_token. Autorize no navegador.",
	}
	msgDecision = i18n.Phrase{
		EN: "The decision must be approve or deny.",
		PT: "A decisão tem de ser approve ou deny.",
	}
	msgToolset = i18n.Phrase{
		EN: "The toolset must be minimal, standard or all.",
		PT: "O conjunto de ferramentas tem de ser minimal, standard ou all.",
	}
	msgDenied = i18n.Phrase{
		EN: "The person refused access.",
		PT: "A pessoa recusou o acesso.",
	}
	msgNothingTicked = i18n.Phrase{
		EN: "Tick what the app may do, or refuse it.",
		PT: "Assinale o que a aplicação pode fazer, ou recuse-a.",
	}
)
