package filetools

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgNotAbsolute = i18n.Phrase{
		EN: `Give an absolute path without "..", inside: %s.`,
		PT: `Indique um caminho absoluto, sem "..", dentro de: %s.`,
	}
	msgOutside = i18n.Phrase{
		EN: "This is outside the allowed folders, or a link that leads out of them. They are: %s.",
		PT: "Este caminho está fora das pastas permitidas, ou é uma ligação que sai delas. São elas: %s.",
	}
	msgNoSuchFile = i18n.Phrase{
		EN: "The file or its folder does not exist.",
		PT: "O ficheiro ou a sua pasta não existe.",
	}
	msgExists = i18n.Phrase{
		EN: "A file of this name exists, and is never overwritten. Choose another name.",
		PT: "Já existe um ficheiro com este nome, e nunca é substituído. Escolha outro nome.",
	}
	msgNotFile = i18n.Phrase{
		EN: "This is not an ordinary file.",
		PT: "Isto não é um ficheiro normal.",
	}
	msgSystemRefused = i18n.Phrase{
		EN: "The system refused: %s.",
		PT: "O sistema recusou: %s.",
	}
	msgPathOrURL = i18n.Phrase{
		EN: "Give either path or url.",
		PT: "Indique path ou url, mas só um dos dois.",
	}
	msgBadColumns = i18n.Phrase{
		EN: `Map each field to a header or a column's letter, like {"name": "B"}.`,
		PT: `Associe cada campo a um cabeçalho ou à letra de uma coluna, como {"name": "B"}.`,
	}
	msgWrongExtension = i18n.Phrase{
		EN: "The name must end in .%s.",
		PT: "O nome tem de terminar em .%s.",
	}
)
