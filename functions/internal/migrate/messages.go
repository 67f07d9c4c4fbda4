package migrate

import (
	"github.com/aedifica/aedifica/functions/internal/i18n"
)

var (
	msgNoSuchFirm = i18n.Phrase{
		EN: "There is no organization %s in this store.",
		PT: "Não existe a organização %s nestes dados.",
	}
	msgNewerFormat = i18n.Phrase{
		EN: "This firm's data is in format %d, and this Aedifica reads format %d. Upgrade Aedifica.",
		PT: "Os dados desta empresa estão no formato %d, e este Aedifica lê o formato %d. Atualize o Aedifica.",
	}
	msgUnknownStage = i18n.Phrase{
		EN: "Another version of Aedifica was upgrading this firm's data, and stopped at %q. Finish with that version.",
		PT: "Outra versão do Aedifica estava a atualizar os dados desta empresa, e parou em %q. Conclua com essa versão.",
	}
	msgUpgrading = i18n.Phrase{
		EN: "This firm's data is being upgraded, and nothing is lost. Try again in a moment. `aedifica migrate` finishes it at once.",
		PT: "Os dados desta empresa estão a ser atualizados, e nada se perde. Tente de novo daqui a pouco. `aedifica migrate` conclui a atualização de uma vez.",
	}
)
