package mcpserver

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgNoBatches = i18n.Phrase{
		EN: "Batches are not served. Send one request at a time.",
		PT: "Não são aceites lotes. Envie um pedido de cada vez.",
	}
	msgNotARequest = i18n.Phrase{
		EN: `This is not a JSON-RPC 2.0 request, or it nests more than 1,000 levels deep. Send {"jsonrpc":"2.0","id","method","params"}.`,
		PT: `Isto não é um pedido JSON-RPC 2.0, ou tem mais de 1000 níveis de profundidade. Envie {"jsonrpc":"2.0","id","method","params"}.`,
	}
	msgUnknownMethod = i18n.Phrase{
		EN: "The method %.60q is not served. This server has tools only.",
		PT: "O método %.60q não é servido. Este servidor só tem ferramentas.",
	}
	msgNeedsParams = i18n.Phrase{
		EN: "must be an object.",
		PT: "tem de ser um objeto.",
	}
	msgForeignOrigin = i18n.Phrase{
		EN: "The request's Origin or Host is not this server's. Use its public address.",
		PT: "O Origin ou o Host do pedido não é o deste servidor. Use o seu endereço público.",
	}
)
