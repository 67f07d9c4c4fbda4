package rest

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgBadQuery = i18n.Phrase{
		EN: "The query or a header is not valid. Use UTF-8, and percent-encode the query's values.",
		PT: "A query ou um cabeçalho não é válido. Use UTF-8, e codifique os valores da query com percent-encoding.",
	}
	msgNeedsKeyHeader = i18n.Phrase{
		EN: "is required. Send it as the Idempotency-Key header.",
		PT: "é obrigatória. Envie-a no cabeçalho Idempotency-Key.",
	}
	msgBodyNotObject = i18n.Phrase{
		EN: "The body must be a JSON object.",
		PT: "O corpo tem de ser um objeto JSON.",
	}
)
