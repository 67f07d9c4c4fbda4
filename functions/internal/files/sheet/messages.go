package sheet

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgFileTooLarge = i18n.Phrase{
		EN: "The file is over %d MB. Split it into smaller files.",
		PT: "O ficheiro tem mais de %d MB. Divida-o em ficheiros mais pequenos.",
	}
	msgTooManyRows = i18n.Phrase{
		EN: "The file has over %d rows. Split it into smaller files.",
		PT: "O ficheiro tem mais de %d linhas. Divida-o em ficheiros mais pequenos.",
	}
	msgTooManyCells = i18n.Phrase{
		EN: "The file has over %d filled cells. Remove the sheets and columns that are not needed.",
		PT: "O ficheiro tem mais de %d células preenchidas. Retire as folhas e colunas desnecessárias.",
	}
	msgTooMuchText = i18n.Phrase{
		EN: "The cells hold over %d MB of text in all. Split the file, or remove a column of long texts.",
		PT: "As células têm mais de %d MB de texto no total. Divida o ficheiro, ou retire uma coluna de textos longos.",
	}
	msgUnpacksTooLarge = i18n.Phrase{
		EN: "The workbook unpacks to more than can be read (%d MB in all). Copy the table to a new workbook, or save it as CSV.",
		PT: "O livro, descomprimido, excede o que se pode ler (%d MB no total). Copie a tabela para um livro novo, ou guarde-a como CSV.",
	}
	msgOldWorkbook = i18n.Phrase{
		EN: "This is an old .xls workbook, or one with a password. Save it as .xlsx without a password, or as CSV.",
		PT: "Este livro é um .xls antigo, ou tem palavra-passe. Guarde-o como .xlsx sem palavra-passe, ou como CSV.",
	}
	msgNotSpreadsheet = i18n.Phrase{
		EN: "This is neither an .xlsx workbook nor CSV text that can be read. Save it as .xlsx, or as CSV in UTF-8.",
		PT: "Isto não é um livro .xlsx nem texto CSV legível. Guarde-o como .xlsx, ou como CSV em UTF-8.",
	}
	msgBrokenWorkbook = i18n.Phrase{
		EN: "The workbook is damaged or incomplete. Open it in a spreadsheet program and save it again as .xlsx.",
		PT: "O livro está danificado ou incompleto. Abra-o numa folha de cálculo e guarde-o de novo como .xlsx.",
	}
	msgOpenQuote = i18n.Phrase{
		EN: "In row %d a cell starts with a quotation mark that is not closed at its end. Close it, and double any mark inside the cell.",
		PT: "Na linha %d há uma célula que começa por aspas que não fecham no fim. Feche-as, e duplique as aspas dentro da célula.",
	}
	msgNoSuchSheet = i18n.Phrase{
		EN: "No visible sheet is called %q. The sheets are: %s.",
		PT: "Nenhuma folha visível se chama %q. As folhas são: %s.",
	}
	msgWhichSheet = i18n.Phrase{
		EN: "Several sheets hold such a table: %s. Choose one as the sheet, and import each in turn.",
		PT: "Há várias folhas com uma tabela destas: %s. Escolha a folha (sheet), e importe uma de cada vez.",
	}
	msgNoRows = i18n.Phrase{
		EN: "The file has no rows to import.",
		PT: "O ficheiro não tem linhas para importar.",
	}
	msgNoHeader = i18n.Phrase{
		EN: "No header names a column for %s. Add a header such as Nome, Designação or Name, or give the columns, such as %s=B.",
		PT: "Nenhum cabeçalho indica uma coluna para %s. Acrescente um cabeçalho como Nome ou Designação, ou indique as colunas (columns), como %s=B.",
	}
	msgUnknownField = i18n.Phrase{
		EN: "%q is no field. Map one of these to a header or a column's letter: %s.",
		PT: "%q não é um campo. Associe um destes a um cabeçalho ou à letra de uma coluna: %s.",
	}
	msgNoSuchColumn = i18n.Phrase{
		EN: "No column of the header is %q, or two fields were given it.",
		PT: "Nenhuma coluna do cabeçalho é %q, ou foi atribuída a dois campos.",
	}
	msgRivalColumns = i18n.Phrase{
		EN: "Both %q and %q (column %s) could be meant. Rename one, or choose in the columns, such as %s=%s.",
		PT: "Tanto pode ser %q como %q (coluna %s). Mude o nome a uma, ou escolha nas colunas (columns), como %s=%s.",
	}
	msgSecondHeader = i18n.Phrase{
		EN: "A table with other columns starts here. Put each table in a file or a sheet of its own.",
		PT: "Começa aqui uma tabela com outras colunas. Ponha cada tabela num ficheiro ou numa folha à parte.",
	}
	msgExtraCells = i18n.Phrase{
		EN: "The row has more cells than the header. Put quotation marks round any value that holds %q.",
		PT: "A linha tem mais células do que o cabeçalho. Ponha entre aspas os valores que contenham %q.",
	}
	msgAbout = i18n.Phrase{
		EN: "%q %s",
		PT: "%q %s",
	}
	msgAmbiguousNumber = i18n.Phrase{
		EN: "%q could be %s, or %s with three decimals, and the file does not settle it. Give the decimal separator (decimalSeparator).",
		PT: "%q pode ser %s, ou %s com três casas decimais, e o ficheiro não o esclarece. Indique o separador decimal (decimalSeparator).",
	}
	msgAmbiguousPercent = i18n.Phrase{
		EN: "%q could be %s%% or %s%%. Write it with its %% sign.",
		PT: "%q pode ser %s%% ou %s%%. Escreva-o com o sinal %%.",
	}
	msgAmbiguousDate = i18n.Phrase{
		EN: "%q could start with the day or the month, and the file does not settle it. Give the order (dateOrder: dmy or mdy).",
		PT: "%q pode começar pelo dia ou pelo mês, e o ficheiro não o esclarece. Indique a ordem (dateOrder: dmy ou mdy).",
	}
	msgNotDate = i18n.Phrase{
		EN: "%q is not a date like 2026-03-31 or 31/03/2026.",
		PT: "%q não é uma data como 2026-03-31 ou 31/03/2026.",
	}
	msgNotClock = i18n.Phrase{
		EN: "%q is not a time like 08:30.",
		PT: "%q não é uma hora como 08:30.",
	}
	msgTurnedIntoDate = i18n.Phrase{
		EN: "The spreadsheet has turned this cell into a date. Change the cell's format, and type it again.",
		PT: "A folha de cálculo converteu esta célula numa data. Mude o formato da célula e escreva-a de novo.",
	}
	msgLostDigits = i18n.Phrase{
		EN: "The spreadsheet has shortened this to %q, and its digits are lost. Format the column as text, or import the .xlsx file.",
		PT: "A folha de cálculo abreviou isto para %q, e perderam-se algarismos. Formate a coluna como texto, ou importe o ficheiro .xlsx.",
	}
	msgUncalculated = i18n.Phrase{
		EN: "The formula was saved without its value. Open the workbook in a spreadsheet program and save it again.",
		PT: "A fórmula foi guardada sem o seu valor. Abra o livro numa folha de cálculo e guarde-o de novo.",
	}
	msgFormulaFailed = i18n.Phrase{
		EN: "The formula gives %s. Mend it, or empty the cell.",
		PT: "A fórmula dá %s. Corrija-a, ou esvazie a célula.",
	}
	msgCellTooLong = i18n.Phrase{
		EN: "The text is far too long: no field takes more than 5000 characters.",
		PT: "O texto é demasiado longo: nenhum campo aceita mais de 5000 caracteres.",
	}
	msgUnreadableText = i18n.Phrase{
		EN: "%q has characters that cannot be read, as when a file mixes encodings. Type them again, and save as CSV in UTF-8.",
		PT: "%q tem caracteres ilegíveis, como quando um ficheiro mistura codificações. Escreva-os de novo e guarde como CSV em UTF-8.",
	}
	msgUnknownChoice = i18n.Phrase{
		EN: "%q is none of: %s. Change it, or leave the column out.",
		PT: "%q não é nenhum de: %s. Altere-o, ou deixe a coluna de fora.",
	}
	msgCodeTwice = i18n.Phrase{
		EN: "The code %q is also in row %d, with other values. Keep one of the two rows.",
		PT: "O código %q também está na linha %d, com outros valores. Mantenha só uma das duas linhas.",
	}
	msgHoursAndMinutes = i18n.Phrase{
		EN: "The hours and the minutes differ. Give the whole time in one of the two columns.",
		PT: "As horas e os minutos não coincidem. Indique o tempo todo numa só das duas colunas.",
	}
	msgNoQuantityColumn = i18n.Phrase{
		EN: "No column holds the quantities. Head it Qtd. or Quantity, or give the columns, such as quantity=D.",
		PT: "Nenhuma coluna tem as quantidades. Dê-lhe o cabeçalho Qtd., ou indique as colunas (columns), como quantity=D.",
	}
	msgEmptyQuantity = i18n.Phrase{
		EN: "The item has a unit or a price, but no quantity. Write it, or say what an empty quantity means (emptyQuantity).",
		PT: "O artigo tem unidade ou preço, mas não tem quantidade. Indique-a, ou diga quanto vale uma quantidade vazia (emptyQuantity).",
	}
	msgTooManyPositions = i18n.Phrase{
		EN: "The file has %d lines, and a document takes %d. Split it over several documents.",
		PT: "O ficheiro tem %d linhas, e um documento aceita %d. Divida-o por vários documentos.",
	}
	msgNoRoom = i18n.Phrase{
		EN: "The file adds %d lines and about %d KB, and the document has room for %d lines and %d KB. Nothing was written.",
		PT: "O ficheiro acrescenta %d linhas e cerca de %d KB, e o documento só comporta mais %d linhas e %d KB. Nada foi escrito.",
	}
	msgRowNowWrong = i18n.Phrase{
		EN: "Row %d is no longer right: %s",
		PT: "A linha %d deixou de estar correta: %s",
	}
	msgInterrupted = i18n.Phrase{
		EN: "The import stopped after %d of %d rows. Run it again to finish: no row is added twice. %s",
		PT: "A importação parou ao fim de %d de %d linhas. Repita-a para a concluir: nenhuma linha entra duas vezes. %s",
	}
	msgUnreadColumns = i18n.Phrase{
		EN: "These columns are not read: %s.",
		PT: "Estas colunas não são lidas: %s.",
	}
	msgUnpriced = i18n.Phrase{
		EN: "The file gives no price, so any that you have stays: %s.",
		PT: "O ficheiro não dá preço, pelo que fica o que já tiver: %s.",
	}
	msgFilledQuantities = i18n.Phrase{
		EN: "No quantity, so the one that you gave applies: %s.",
		PT: "Sem quantidade, pelo que se aplica a que indicou: %s.",
	}
	msgRoundedFormulas = i18n.Phrase{
		EN: "A computed value is rounded to 6 decimals: %s.",
		PT: "Valor calculado arredondado a 6 casas decimais: %s.",
	}
	msgTakenAsChapters = i18n.Phrase{
		EN: "Read as the category of the items below: %s.",
		PT: "Lido como a categoria dos artigos que se seguem: %s.",
	}
	msgTakenAsText = i18n.Phrase{
		EN: "Like an article, but without a quantity, so kept as text: %s.",
		PT: "Parece um artigo, mas sem quantidade, pelo que fica como texto: %s.",
	}
	msgSkippedTotals = i18n.Phrase{
		EN: "Totals and footers are left out: %s.",
		PT: "Os totais e os rodapés ficam de fora: %s.",
	}
	msgSkippedRepeats = i18n.Phrase{
		EN: "Repeats of an earlier row are left out: %s.",
		PT: "As repetições de uma linha anterior ficam de fora: %s.",
	}
	msgSkippedIdle = i18n.Phrase{
		EN: "Left out, with no time or under half a minute: %s.",
		PT: "Ficam de fora, sem tempo ou com menos de meio minuto: %s.",
	}
	msgSkippedOthers = i18n.Phrase{
		EN: "Left out, with nothing in the columns that are read: %s.",
		PT: "De fora, por não haver nada nas colunas lidas: %s.",
	}
	msgSheetName = i18n.Phrase{
		EN: "Positions",
		PT: "Mapa de quantidades",
	}
	msgColumnRef = i18n.Phrase{
		EN: "No.",
		PT: "Art.",
	}
	msgColumnTitle = i18n.Phrase{
		EN: "Title",
		PT: "Designação",
	}
	msgColumnDescription = i18n.Phrase{
		EN: "Description",
		PT: "Descrição",
	}
	msgColumnUnit = i18n.Phrase{
		EN: "Unit",
		PT: "Un.",
	}
	msgColumnQuantity = i18n.Phrase{
		EN: "Quantity",
		PT: "Qtd.",
	}
	msgColumnPrice = i18n.Phrase{
		EN: "Unit price",
		PT: "Preço unitário",
	}
	msgColumnDiscount = i18n.Phrase{
		EN: "Discount %",
		PT: "Desconto %",
	}
	msgColumnVAT = i18n.Phrase{
		EN: "VAT %",
		PT: "IVA %",
	}
	msgColumnExemption = i18n.Phrase{
		EN: "Exemption",
		PT: "Isenção",
	}
	msgColumnTotal = i18n.Phrase{
		EN: "Total",
		PT: "Total",
	}
	msgColumnMode = i18n.Phrase{
		EN: "Mode",
		PT: "Modo",
	}
	msgColumnKind = i18n.Phrase{
		EN: "Line type",
		PT: "Tipo de linha",
	}
	msgColumnLevel = i18n.Phrase{
		EN: "Level",
		PT: "Nível",
	}
	msgItem = i18n.Phrase{
		EN: "item",
		PT: "artigo",
	}
	msgSection = i18n.Phrase{
		EN: "section",
		PT: "capítulo",
	}
	msgText = i18n.Phrase{
		EN: "text",
		PT: "texto",
	}
	msgOptional = i18n.Phrase{
		EN: "optional",
		PT: "opcional",
	}
	msgAlternative = i18n.Phrase{
		EN: "alternative",
		PT: "alternativa",
	}
	msgDiscount = i18n.Phrase{
		EN: "Discount of %s%%",
		PT: "Desconto de %s%%",
	}
	msgNet = i18n.Phrase{
		EN: "Total before VAT",
		PT: "Total sem IVA",
	}
	msgVATOn = i18n.Phrase{
		EN: "VAT at %s on %s",
		PT: "IVA a %s sobre %s",
	}
	msgGross = i18n.Phrase{
		EN: "Total with VAT",
		PT: "Total com IVA",
	}
	msgRetention = i18n.Phrase{
		EN: "Retention of %s%%",
		PT: "Retenção de %s%%",
	}
	msgPayable = i18n.Phrase{
		EN: "Payable",
		PT: "A pagar",
	}
	msgOptionalNet = i18n.Phrase{
		EN: "Options and alternatives, outside the total",
		PT: "Opções e alternativas, fora do total",
	}
	msgQuote = i18n.Phrase{
		EN: "Quote",
		PT: "Orçamento",
	}
	msgInvoice = i18n.Phrase{
		EN: "Pro forma invoice",
		PT: "Fatura pró-forma",
	}
	msgCaption = i18n.Phrase{
		EN: "%s %s, %s",
		PT: "%s %s, %s",
	}
	msgNotInvoice = i18n.Phrase{
		EN: "%s. Este documento não serve de fatura",
		PT: "%s. Este documento não serve de fatura",
	}
	msgMeasuredTotal = i18n.Phrase{
		EN: "This total has a unit and a quantity, so it could be an item or a sum of the rows above. Delete it, or give it an article number.",
		PT: "Este total tem unidade e quantidade: pode ser um artigo ou a soma das linhas acima. Apague-o, ou dê-lhe um número de artigo.",
	}
	msgRow = i18n.Phrase{
		EN: "row %s",
		PT: "linha %s",
	}
	msgRows = i18n.Phrase{
		EN: "rows %s",
		PT: "linhas %s",
	}
	msgDuplicates = i18n.Phrase{
		EN: "Added as new, though the firm has a record much like it: %s.",
		PT: "Entra como novo, embora a empresa tenha um registo muito parecido: %s.",
	}
	msgNotAmount = i18n.Phrase{
		EN: "%q is a percentage, and this column holds plain numbers. Write 30%% as 0.3, or give the amount.",
		PT: "%q é uma percentagem, e esta coluna tem números simples. Escreva 30%% como 0,3, ou indique o valor.",
	}
	msgNotPercent = i18n.Phrase{
		EN: "%q is in euros, and this column is read as a percentage. Write the rate, or leave the column out.",
		PT: "%q está em euros, e esta coluna é lida como percentagem. Escreva a taxa, ou deixe a coluna de fora.",
	}
	msgHoursOrMinutes = i18n.Phrase{
		EN: "%q could be hours or minutes. Write an hour as 1:00 or 60, or put (min) in the header.",
		PT: "%q pode estar em horas ou em minutos. Escreva uma hora como 1:00 ou 60, ou ponha (min) no cabeçalho.",
	}
	msgRowsAndMore = i18n.Phrase{
		EN: "rows %s and %d more",
		PT: "linhas %s e mais %d",
	}
	msgOneColumn = i18n.Phrase{
		EN: "Columns %s and %s are both read as this, which takes one. Choose one of them.",
		PT: "As colunas %s e %s são ambas lidas como este campo, que só aceita uma. Escolha uma delas.",
	}
	msgHeaderOrData = i18n.Phrase{
		EN: "Row %d (%s) could be a header or the first row of data. Give the first row of data (firstRow): %d or %d.",
		PT: "A linha %d (%s) pode ser um cabeçalho ou a primeira linha de dados. Indique a primeira linha de dados (firstRow): %d ou %d.",
	}
	msgSwallowedRows = i18n.Phrase{
		EN: "In row %d a cell starts with a quotation mark that is not closed, so it takes in all the rows up to %d. Remove the mark, or close it.",
		PT: "Na linha %d há uma célula que começa por aspas que não fecham, e que por isso engole as linhas até à %d. Retire as aspas, ou feche-as.",
	}
	msgOtherCurrency = i18n.Phrase{
		EN: "%q is not in euros, and amounts are never converted. Write it in euros.",
		PT: "%q não está em euros, e os valores nunca são convertidos. Escreva-o em euros.",
	}
	msgHeaderCurrency = i18n.Phrase{
		EN: "The header %q names another currency. Its numbers are taken as they are, as euros.",
		PT: "O cabeçalho %q indica outra moeda. Os números ficam como estão, em euros.",
	}
	msgNegativeTime = i18n.Phrase{
		EN: "%q is less than no time. Correct the entry that it was meant to lower.",
		PT: "%q é um tempo negativo. Corrija antes o registo que queria reduzir.",
	}
	msgNoDateColumn = i18n.Phrase{
		EN: "No column holds the dates. Head it Data or Date, or give the columns, such as date=B. From a time tracker, export the detailed report.",
		PT: "Nenhuma coluna tem as datas. Dê-lhe o cabeçalho Data, ou indique as colunas (columns), como date=B. De um programa de horas, exporte o relatório detalhado.",
	}
	msgNoHoursColumn = i18n.Phrase{
		EN: "No column holds the hours. Head it Horas or Hours, or give the columns, such as hours=C. Each row is one person's day.",
		PT: "Nenhuma coluna tem as horas. Dê-lhe o cabeçalho Horas, ou indique as colunas (columns), como hours=C. Cada linha é um dia de uma pessoa.",
	}
	msgUnpairedClock = i18n.Phrase{
		EN: "Each start needs its end. Fill in the time that is missing.",
		PT: "Cada entrada precisa da sua saída. Preencha a hora em falta.",
	}
	msgNotLot = i18n.Phrase{
		EN: "%q does not say how many units the price is for. Write a number such as 100.",
		PT: "%q não diz a quantas unidades se refere o preço. Escreva um número como 100.",
	}
	msgDividedPrices = i18n.Phrase{
		EN: "The file prices several units at once, so the price is divided to that of one: %s.",
		PT: "O ficheiro dá o preço de várias unidades, pelo que é dividido para o de uma: %s.",
	}
	msgBelowCost = i18n.Phrase{
		EN: "The item's price is then below its cost: %s.",
		PT: "O preço do artigo fica abaixo do custo: %s.",
	}
	msgDayColumns = i18n.Phrase{
		EN: "This timesheet has a column for each day. Give it a row for each person and day, with columns such as Nome, Data and Horas.",
		PT: "Esta folha tem uma coluna para cada dia. Ponha uma linha por pessoa e dia, com colunas como Nome, Data e Horas.",
	}
	msgDecimalOrClock = i18n.Phrase{
		EN: "%q could be decimal hours, or hours and minutes. Write it like 7:30 or 7.5.",
		PT: "%q pode estar em horas decimais, ou em horas e minutos. Escreva-o como 7:30 ou 7,5.",
	}
	msgNoMember = i18n.Phrase{
		EN: "The row does not say whose hours they are. Write the name.",
		PT: "A linha não diz de quem são as horas. Escreva o nome.",
	}
	msgNIFTwice = i18n.Phrase{
		EN: "Row %d gives this NIF to %q, and this row to %q. Correct one of the two.",
		PT: "A linha %d dá este NIF a %q, e esta linha a %q. Corrija uma das duas.",
	}
	msgNameless = i18n.Phrase{
		EN: "The row has a quantity or a price, but no name, and the article above has its own. Name it, or delete it.",
		PT: "A linha tem quantidade ou preço, mas não tem designação, e o artigo acima já tem os seus. Dê-lhe um nome, ou apague-a.",
	}
	msgArticleDiffers = i18n.Phrase{
		EN: "The row continues the article of row %d, with another value here. Give it an article number, or the same value.",
		PT: "A linha continua o artigo da linha %d, com outro valor aqui. Dê-lhe um número de artigo, ou o mesmo valor.",
	}
	msgSeveralTotals = i18n.Phrase{
		EN: "The rows below this article give several totals, and its measurements come to none of them. Keep one total.",
		PT: "As linhas abaixo deste artigo dão vários totais, e as medições não somam nenhum deles. Mantenha um só total.",
	}
	msgTakenAsHeadings = i18n.Phrase{
		EN: "Read as a heading, so that the items below it count once: %s.",
		PT: "Lido como título, para que os artigos abaixo contem uma só vez: %s.",
	}
	msgTakenAsDeduction = i18n.Phrase{
		EN: "A negative price, stored as a negative quantity with the same total: %s.",
		PT: "Preço negativo, guardado como quantidade negativa com o mesmo total: %s.",
	}
	msgTakenAsBreak = i18n.Phrase{
		EN: "Fewer hours than from start to end, so the rest is a break: %s.",
		PT: "Menos horas do que do início ao fim, pelo que o resto fica como pausa: %s.",
	}
	msgKeptTwins = i18n.Phrase{
		EN: "The name, unit and chapter of an earlier row, with other values, so kept as another item: %s.",
		PT: "O nome, a unidade e o capítulo de uma linha anterior, com outros valores, pelo que fica como outro artigo: %s.",
	}
	msgKeptTotalOnly = i18n.Phrase{
		EN: "The measurements do not come to the quantity, so only the quantity is kept: %s.",
		PT: "As medições não somam a quantidade, pelo que só fica a quantidade: %s.",
	}
	msgJoinedRepeats = i18n.Phrase{
		EN: "The contact of an earlier row, whose values stand where the two differ: %s.",
		PT: "O contacto de uma linha anterior, cujos valores prevalecem onde as duas diferem: %s.",
	}
	msgNamedByAddress = i18n.Phrase{
		EN: "No name, so a new contact is called by its e-mail or phone: %s.",
		PT: "Sem nome, pelo que um contacto novo fica com o do e-mail ou do telefone: %s.",
	}
	msgNewSuppliers = i18n.Phrase{
		EN: "These suppliers are added as contacts: %s.",
		PT: "Estes fornecedores entram como contactos: %s.",
	}
	msgOtherLines = i18n.Phrase{
		EN: "The file lacks these lines of the draft, which stay as they are: %s.",
		PT: "O ficheiro não tem estas linhas do rascunho, que ficam como estão: %s.",
	}
	msgOtherSheets = i18n.Phrase{
		EN: "Only the sheet %q is read.",
		PT: "Só é lida a folha %q.",
	}
	msgSkippedPhones = i18n.Phrase{
		EN: "A spreadsheet has shortened a phone, as in 3.52E+11, so it is left out. Export the contacts again, and import that file without saving it in a spreadsheet: %s.",
		PT: "Uma folha de cálculo encurtou um telefone, como em 3,52E+11, pelo que fica de fora. Exporte de novo os contactos e importe esse ficheiro sem o gravar na folha de cálculo: %s.",
	}
	msgDroppedClocks = i18n.Phrase{
		EN: "These timers overlap. Each keeps its length, as in the tracker's own total, but not its clock times. Check that no time counts twice: %s.",
		PT: "Estes registos sobrepõem-se. Cada um mantém a duração, como no total do próprio programa, mas não o início e o fim. Confirme que nenhum tempo conta duas vezes: %s.",
	}
	msgRateOnly = i18n.Phrase{
		EN: "Struck out, or only a rate is asked for, so the quantity is 0: %s.",
		PT: "Anulado, ou só se pede o preço unitário, pelo que a quantidade é 0: %s.",
	}
	msgHugeLine = i18n.Phrase{
		EN: "The quantity times the price has over 12 digits. Check both.",
		PT: "A quantidade vezes o preço tem mais de 12 algarismos. Confirme ambos.",
	}
	msgOverADay = i18n.Phrase{
		EN: "The row has %d hours, more than a day. Correct a timer that was left running, or give each day a row.",
		PT: "A linha tem %d horas, mais do que um dia. Corrija o cronómetro que ficou a contar, ou dê uma linha a cada dia.",
	}
	msgDiscountedPrices = i18n.Phrase{
		EN: "The list's discount is taken off the price: %s.",
		PT: "O desconto da tabela é abatido ao preço: %s.",
	}
	msgMadeNet = i18n.Phrase{
		EN: "The file says that its prices include VAT, so it is taken out: %s.",
		PT: "O ficheiro diz que os preços incluem IVA, pelo que este é retirado: %s.",
	}
	msgGrossWithoutRate = i18n.Phrase{
		EN: "The file says %q, and gives no rate to take out. Write the rate in that note, as in 23%%, or add a column of VAT rates.",
		PT: "O ficheiro diz %q, e não indica a taxa a retirar. Escreva a taxa nessa nota, como 23%%, ou acrescente uma coluna de IVA.",
	}
	msgSuppliersPrices = i18n.Phrase{
		EN: "The supplier's prices are read as your costs. Your selling prices stay, or follow each item's markup.",
		PT: "Os preços do fornecedor são lidos como os seus custos. Os seus preços de venda mantêm-se, ou acompanham a margem de cada artigo.",
	}
	msgWhichBillSheet = i18n.Phrase{
		EN: "Several sheets hold such a table: %s. Choose one as the sheet, or all of them, each as a chapter (sheet: *).",
		PT: "Há várias folhas com uma tabela destas: %s. Escolha uma, ou todas, cada uma como um capítulo (sheet: *).",
	}
	msgInSheet = i18n.Phrase{
		EN: "Sheet %q: %s",
		PT: "Folha %q: %s",
	}
	msgSheetsWithoutBill = i18n.Phrase{
		EN: "These sheets hold no bill, and are not read: %s.",
		PT: "Estas folhas não têm um mapa, e não são lidas: %s.",
	}
	msgPricedByAmount = i18n.Phrase{
		EN: "No unit price, so it is the row's total over its quantity: %s.",
		PT: "Sem preço unitário, pelo que este é o total da linha a dividir pela quantidade: %s.",
	}
	msgTakenAsLumpSums = i18n.Phrase{
		EN: "Only an amount, which the file's total counts, so read as a lump sum: %s.",
		PT: "Só um valor, que o total do ficheiro inclui, pelo que é lido como valor global: %s.",
	}
	msgTotalsDiffer = i18n.Phrase{
		EN: "The file's highest total is %s, and its items come to %s before VAT, which none of its totals says. Look for a lump sum with no quantity, an option, or a discount.",
		PT: "O maior total do ficheiro é %s, e os artigos somam %s sem IVA, o que nenhum dos totais confirma. Procure um valor global sem quantidade, uma opção ou um desconto.",
	}
	msgLeaps = i18n.Phrase{
		EN: "The price becomes four times what it was or more, or a quarter or less. Check the decimal mark and the unit: %s.",
		PT: "O preço passa a quatro vezes o que era ou mais, ou a um quarto ou menos. Confirme a vírgula e a unidade: %s.",
	}
	msgMoreHours = i18n.Phrase{
		EN: "Added on top of hours that the member already has on that day. If they replace those, correct that entry instead: %s.",
		PT: "Somam-se a horas que o colaborador já tem nesse dia. Se as substituem, corrija antes esse registo: %s.",
	}
	msgReworded = i18n.Phrase{
		EN: "The line's wording changes, and it keeps your price. Check that the price still covers the work: %s.",
		PT: "O texto do artigo muda, e o seu preço mantém-se. Confirme que o preço ainda cobre o trabalho: %s.",
	}
	msgNotedEmails = i18n.Phrase{
		EN: "The e-mail is no address, so its text goes to the contact's notes: %s.",
		PT: "O e-mail não é um endereço, pelo que o texto fica nas notas do contacto: %s.",
	}
)
