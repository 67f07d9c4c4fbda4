package record

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgNotFound = i18n.Phrase{
		EN: "No %s has that id.",
		PT: "Nenhum %s tem esse id.",
	}
	msgMissingLink = i18n.Phrase{
		EN: "no %s has that id.",
		PT: "nenhum %s tem esse id.",
	}
	msgNotACitation = i18n.Phrase{
		EN: "Nothing has that id. Use an id that search returned.",
		PT: "Nada tem esse id. Use um id devolvido por search.",
	}
	msgNoSuchVersion = i18n.Phrase{
		EN: "There is no version %d of that record.",
		PT: "Não existe a versão %d desse registo.",
	}
	msgKeyReused = i18n.Phrase{
		EN: "was already used with other data. Use a new key for a new record, and the same key only to retry the same call.",
		PT: "já foi usada com outros dados. Use uma chave nova para um registo novo, e a mesma só para repetir a mesma chamada.",
	}
	msgStaleVersion = i18n.Phrase{
		EN: "The record is no longer at version %d but at %d, and nothing was changed. Read it again, and repeat the change if it is still needed.",
		PT: "O registo já não está na versão %d mas na %d, e nada foi alterado. Leia-o de novo, e repita a alteração se ainda for precisa.",
	}
	msgFrozen = i18n.Phrase{
		EN: "Only a record with status %s can be changed, and a person has moved this one on. Create a new one instead.",
		PT: "Só um registo no estado %s pode ser alterado, e uma pessoa já fez avançar este. Crie um novo.",
	}
	msgStatusIs = i18n.Phrase{
		EN: "Its status is %s.",
		PT: "O seu estado é %s.",
	}
	msgHeldBy = i18n.Phrase{
		EN: "The record that has it is %s.",
		PT: "O registo em causa é %s.",
	}
	msgBadCursor = i18n.Phrase{
		EN: "does not belong to this list. Pass the nextCursor of the same call with the same filters, or start again without one.",
		PT: "não pertence a esta lista. Passe o nextCursor da mesma chamada com os mesmos filtros, ou recomece sem cursor.",
	}
	msgNotBefore = i18n.Phrase{
		EN: "cannot be before %s.",
		PT: "não pode ser anterior a %s.",
	}
	msgQueryWords = i18n.Phrase{
		EN: "needs a letter or a digit.",
		PT: "precisa de uma letra ou de um algarismo.",
	}
	msgIndexTooLarge = i18n.Phrase{
		EN: "This firm has more records than this server's memory can search. Lists still work. Whoever runs Aedifica can give it more memory, and raise AEDIFICA_MEMORY_MIB.",
		PT: "Esta empresa tem mais registos do que a memória deste servidor permite pesquisar. As listas continuam a funcionar. Quem gere o Aedifica pode dar-lhe mais memória e aumentar AEDIFICA_MEMORY_MIB.",
	}
	msgIndexDamaged = i18n.Phrase{
		EN: "The search index is damaged. No record is lost: whoever runs Aedifica can mend it with aedifica check --repair.",
		PT: "O índice de pesquisa está danificado. Não se perdeu nenhum registo: quem gere o Aedifica pode repará-lo com aedifica check --repair.",
	}
	msgArchived = i18n.Phrase{
		EN: "The record is archived. Set archived to false first.",
		PT: "O registo está arquivado. Ponha primeiro archived a false.",
	}
)
