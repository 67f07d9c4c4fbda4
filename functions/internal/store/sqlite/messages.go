package sqlite

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgDiskFull = i18n.Phrase{
		EN: "The disk that holds the local store is full or cannot be written. Earlier data is safe. Free some space and try again.",
		PT: "O disco onde estão os dados está cheio ou não permite escrever. Os dados anteriores estão a salvo. Liberte espaço e tente de novo.",
	}
	msgDamaged = i18n.Phrase{
		EN: "The local store is damaged, or is not an Aedifica store. Trying again will not help. Keep the file, and restore a backup into another folder.",
		PT: "O ficheiro dos dados está danificado, ou não é do Aedifica. Tentar de novo não resolve. Guarde o ficheiro, e reponha uma cópia de segurança noutra pasta.",
	}
	msgReadOnly = i18n.Phrase{
		EN: "The local store or its folder is read-only for this user, so nothing can be saved. Allow writing to both; `aedifica status` says where they are.",
		PT: "O ficheiro dos dados, ou a sua pasta, é só de leitura para este utilizador, pelo que nada pode ser guardado. Permita a escrita em ambos; `aedifica status` diz onde estão.",
	}
)
