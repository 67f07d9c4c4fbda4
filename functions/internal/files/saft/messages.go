package saft

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgNotSAFT = i18n.Phrase{
		EN: "This is not a SAF-T (PT) file. In the invoicing program, export the invoicing SAF-T, which is an XML file.",
		PT: "Este ficheiro não é um SAF-T (PT). No programa de faturação, exporte o SAF-T de faturação, que é um ficheiro XML.",
	}
	msgVersion = i18n.Phrase{
		EN: "This SAF-T is of version %q. Only Portugal's 1.03 and 1.04 are read.",
		PT: "Este SAF-T é da versão %q. Só são lidas as versões portuguesas 1.03 e 1.04.",
	}
	msgCurrency = i18n.Phrase{
		EN: "Its amounts are in %s, and only euros are read.",
		PT: "Os valores estão em %s, e só são lidos euros.",
	}
	msgCut = i18n.Phrase{
		EN: "The file is cut short at line %d. Export or download it again.",
		PT: "O ficheiro está cortado na linha %d. Exporte-o ou descarregue-o de novo.",
	}
	msgMalformed = i18n.Phrase{
		EN: "The XML is damaged at line %d (%s). Export it again.",
		PT: "O XML está danificado na linha %d (%s). Exporte-o de novo.",
	}
	msgNotUTF8 = i18n.Phrase{
		EN: "Line %d is not in UTF-8, and the file declares no other encoding. Export it again, and do not save it from an editor.",
		PT: "A linha %d não está em UTF-8, e o ficheiro não declara outra codificação. Exporte-o de novo, sem o guardar num editor.",
	}
	msgEncoding = i18n.Phrase{
		EN: "The file declares the unknown encoding %q.",
		PT: "O ficheiro declara a codificação desconhecida %q.",
	}
	msgTwoFiles = i18n.Phrase{
		EN: "More XML follows the end of the SAF-T. Import each export as a file of its own.",
		PT: "Há mais XML depois do fim do SAF-T. Importe cada exportação no seu próprio ficheiro.",
	}
	msgDamagedZip = i18n.Phrase{
		EN: "The ZIP archive is damaged or cut short. Export or download it again.",
		PT: "O arquivo ZIP está danificado ou cortado. Exporte-o ou descarregue-o de novo.",
	}
	msgLockedZip = i18n.Phrase{
		EN: "The ZIP archive has a password. Unzip it, and import the XML file.",
		PT: "O arquivo ZIP tem palavra-passe. Descompacte-o e importe o ficheiro XML.",
	}
	msgOneXML = i18n.Phrase{
		EN: "The ZIP archive holds %d XML files, and must hold one. Import each SAF-T by itself.",
		PT: "O arquivo ZIP contém %d ficheiros XML, e deve conter um. Importe um SAF-T de cada vez.",
	}
	msgTooLarge = i18n.Phrase{
		EN: "A SAF-T may have up to %d MiB of XML and %d customers, suppliers, invoices and receipts. Export a shorter period.",
		PT: "Um SAF-T pode ter até %d MiB de XML e %d clientes, fornecedores, faturas e recibos. Exporte um período mais curto.",
	}
	msgRecordTooLarge = i18n.Phrase{
		EN: "One record of the file has more than %d MiB.",
		PT: "Um dos registos do ficheiro tem mais de %d MiB.",
	}
	msgAtLine   = i18n.Phrase{EN: "Line %d, %s: %s", PT: "Linha %d, %s: %s"}
	msgMissing  = i18n.Phrase{EN: "%s is missing.", PT: "Falta %s."}
	msgBadValue = i18n.Phrase{EN: "%s cannot be %q.", PT: "%s não pode ser %q."}
)
