package sales

import "github.com/aedifica/aedifica/functions/internal/i18n"

var (
	msgQuoteOnly = i18n.Phrase{
		EN: "applies only to a quote. Leave it out.",
		PT: "só se aplica a um orçamento. Retire-o.",
	}
	msgNeedsQuote = i18n.Phrase{
		EN: "needs sourceDocumentId, the quote to bill.",
		PT: "precisa de sourceDocumentId, o orçamento a faturar.",
	}
	msgOneManner = i18n.Phrase{
		EN: "cannot be given with %s. Bill a quote in one way at a time: percent, measured, advancePercent or advanceAmount.",
		PT: "não pode ser indicado com %s. Fature um orçamento de uma só forma de cada vez: percent, measured, advancePercent ou advanceAmount.",
	}
	msgRevisionOrCopy = i18n.Phrase{
		EN: "cannot be given with sourceDocumentId. revisionOf replaces a quote; sourceDocumentId makes an unrelated copy.",
		PT: "não pode ser indicado com sourceDocumentId. revisionOf substitui um orçamento; sourceDocumentId faz uma cópia independente.",
	}
	msgEditRevisionAfter = i18n.Phrase{
		EN: "is a line that the copy already has. Leave it out, and change it afterwards with update_draft_positions.",
		PT: "é uma linha que a cópia já tem. Retire-a, e altere-a depois com update_draft_positions.",
	}
	msgFreeLine = i18n.Phrase{
		EN: "is bound to nothing that this invoice bills, so it would be charged on top. For an advance, create the invoice with advancePercent or advanceAmount: later invoices deduct it by themselves. For some lines of the quote, use measured. To print fewer lines, set detail to sections or total. Only if it is further work, give it additional: true.",
		PT: "não está ligada a nada do que esta fatura fatura, pelo que seria cobrada a mais. Para um adiantamento, crie a fatura com advancePercent ou advanceAmount: as faturas seguintes amortizam-no sozinhas. Para algumas linhas do orçamento, use measured. Para imprimir menos linhas, use detail com sections ou total. Só se for trabalho adicional, indique additional: true.",
	}
	msgUseMeasured = i18n.Phrase{
		EN: "is a line of the quote, which the server writes. To bill part of it, leave editor out and give measured: [{positionId, quantity}]. See also advancePercent and detail.",
		PT: "é uma linha do orçamento, que o servidor escreve. Para faturar parte dela, omita editor e indique measured: [{positionId, quantity}]. Veja também advancePercent e detail.",
	}
	msgAdvanceAlone = i18n.Phrase{
		EN: "cannot be on an advance, which is an invoice of its own. Bill it on another.",
		PT: "não pode constar de um adiantamento, que é uma fatura à parte. Use outra fatura.",
	}
	msgBoundOptional = i18n.Phrase{
		EN: "put a billed line under an optional or alternative section. To leave the work unbilled, remove the line.",
		PT: "colocam uma linha faturada num capítulo opcional ou alternativo. Para não faturar o trabalho, remova a linha.",
	}
	msgFollowed = i18n.Phrase{
		EN: "The draft was brought up to date with: %s. Check its lines.",
		PT: "O rascunho foi atualizado de acordo com: %s. Verifique as linhas.",
	}
	msgDropped = i18n.Phrase{
		EN: "These were rejected, archived or moved to another project, and were taken off the draft: %s.",
		PT: "Foram rejeitados, arquivados ou mudados de projeto, e saíram do rascunho: %s.",
	}
	msgReleased = i18n.Phrase{
		EN: "What these lines billed is given back, and can be billed again: %s.",
		PT: "O que estas linhas faturavam fica livre, e pode voltar a ser faturado: %s.",
	}
	msgJobClosed = i18n.Phrase{
		EN: "belongs to a job that an invoice has closed. Archive or cancel that invoice first, or bill new work as an extra.",
		PT: "pertence a uma obra que uma fatura encerrou. Arquive ou anule primeiro essa fatura, ou fature o trabalho novo como trabalho a mais.",
	}
	msgProjectIsSources = i18n.Phrase{
		EN: "must be the project of the quote, extras and hours that the invoice bills.",
		PT: "tem de ser o projeto do orçamento, dos trabalhos a mais e das horas que a fatura inclui.",
	}
	msgDiscountBelowQuote = i18n.Phrase{
		EN: "is lower than the quote's. It can only be raised, and the difference is then a gift.",
		PT: "é inferior ao do orçamento. Só pode ser aumentado, e a diferença é então uma oferta.",
	}
	msgNothingToAdvance = i18n.Phrase{
		EN: "comes to nothing for this quote.",
		PT: "não dá nenhum valor para este orçamento.",
	}
	msgAdvanceIsCustomers = i18n.Phrase{
		EN: "must be the quote's customer on an invoice that is an advance or pays one back.",
		PT: "tem de ser o cliente do orçamento numa fatura que é um adiantamento ou que o amortiza.",
	}
	msgAdvanceTooLarge = i18n.Phrase{
		EN: "is more than is still unbilled, less the advances already outstanding. Ask for less; a draft that no longer fits must be archived.",
		PT: "é mais do que falta faturar, descontados os adiantamentos por amortizar. Peça menos; um rascunho que já não caiba tem de ser arquivado.",
	}
	msgRoomForAdvance = i18n.Phrase{
		EN: "There is room for %s, net.",
		PT: "Há margem para %s, sem IVA.",
	}
	msgLedgerFull = i18n.Phrase{
		EN: "The quote and its revisions have more billed lines than one job can hold. Bill all that is left, or close the job, which clears the lines that were dropped.",
		PT: "O orçamento e as suas revisões têm mais linhas faturadas do que cabe numa obra. Fature tudo o que falta, ou encerre a obra, o que limpa as linhas retiradas.",
	}
	msgMeasuresNothing = i18n.Phrase{
		EN: "adds nothing to what is already billed, drafts included. Cumulative figures are to date; quantity is for this period.",
		PT: "não acrescenta nada ao que já está faturado, rascunhos incluídos. Os valores cumulative são até à data; quantity é deste período.",
	}
	msgReservedBy = i18n.Phrase{
		EN: "Other open drafts reserve part of this quote: %s. Archive any that is not wanted.",
		PT: "Outros rascunhos reservam parte deste orçamento: %s. Arquive os que não forem para usar.",
	}
	msgOtherIsAccepted = i18n.Phrase{
		EN: "is not the accepted quote of its family. Bill the accepted one, or have a person accept this one first.",
		PT: "não é o orçamento aceite da sua família. Fature o aceite, ou peça primeiro a uma pessoa que aceite este.",
	}
	msgAcceptedIs = i18n.Phrase{
		EN: "The accepted one is %s.",
		PT: "O aceite é %s.",
	}
	msgRefMoved = i18n.Phrase{
		EN: "is the number of another line in the revision that replaced this quote. Use positionId, or the id of that revision as sourceDocumentId.",
		PT: "é o número de outra linha na revisão que substituiu este orçamento. Use positionId, ou o id dessa revisão em sourceDocumentId.",
	}
	msgMoreThanWorked = i18n.Phrase{
		EN: "bills more hours than the time entry has, or fewer than none. Lower the quantity, or correct the entry.",
		PT: "fatura mais horas do que o registo tem, ou menos que zero. Reduza a quantidade, ou corrija o registo.",
	}
	msgSourceNotInvoice = i18n.Phrase{
		EN: "must name the finalized invoice to credit.",
		PT: "tem de indicar a fatura finalizada a creditar.",
	}
	msgInvoiceNotIssued = i18n.Phrase{
		EN: "is a draft or was cancelled. Only a finalized invoice can be credited; a draft can simply be changed.",
		PT: "é um rascunho ou foi anulada. Só se credita uma fatura finalizada; um rascunho altera-se.",
	}
	msgTheInvoice = i18n.Phrase{
		EN: "invoice %s",
		PT: "fatura %s",
	}
	msgCreditOf = i18n.Phrase{
		EN: "Credit of %s",
		PT: "Crédito da %s",
	}
	msgCreditShareOf = i18n.Phrase{
		EN: "Credit of %s%% of %s",
		PT: "Crédito de %s%% da %s",
	}
	msgCreditIsInvoices = i18n.Phrase{
		EN: "must be that of the invoice that is credited.",
		PT: "tem de ser o da fatura creditada.",
	}
	msgNotOnCredit = i18n.Phrase{
		EN: "does not apply to a credit note. Leave it out.",
		PT: "não se aplica a uma nota de crédito. Retire-o.",
	}
	msgCreditIsPositive = i18n.Phrase{
		EN: "sum to less than nothing. A credit note's amounts are positive.",
		PT: "somam menos que zero. Os valores de uma nota de crédito são positivos.",
	}
	msgBeyondInvoice = i18n.Phrase{
		EN: "That would credit more than is left of the invoice at some VAT rate; draft credit notes count too. Credit less, at the invoice's own rates, or give no percent and no lines to credit all that is left.",
		PT: "Isso creditaria mais do que resta da fatura nalguma taxa de IVA; os rascunhos de notas de crédito também contam. Credite menos, às taxas da própria fatura, ou não indique percent nem linhas para creditar tudo o que resta.",
	}
	msgBeyondAdvance = i18n.Phrase{
		EN: "That would credit more of the advance than is outstanding. What later invoices have deducted, drafts too, is already given back.",
		PT: "Isso creditaria mais do adiantamento do que está por amortizar. O que as faturas seguintes deduziram, rascunhos incluídos, já foi devolvido.",
	}
	msgLeftToCredit = i18n.Phrase{
		EN: "What is left to credit is %s net, and %s with VAT. To give back more, draft an invoice with a negative quantity.",
		PT: "O valor por creditar é %s sem IVA, e %s com IVA. Para devolver mais, faça uma fatura com quantidade negativa.",
	}
	msgReviseFinalized = i18n.Phrase{
		EN: "is not finalized. Change the draft itself.",
		PT: "não está finalizado. Altere o próprio rascunho.",
	}
	msgRevisionKeeps = i18n.Phrase{
		EN: "cannot change in a revision. For another customer or project, copy the quote with sourceDocumentId.",
		PT: "não pode mudar numa revisão. Para outro cliente ou projeto, copie o orçamento com sourceDocumentId.",
	}
	msgClosedForRevisions = i18n.Phrase{
		EN: "An invoice has closed this job. Cancel that invoice before accepting a revision.",
		PT: "Uma fatura encerrou esta obra. Anule essa fatura antes de aceitar uma revisão.",
	}
	msgSaveAgain = i18n.Phrase{
		EN: "Saving the draft again, even with no change, brings it up to date.",
		PT: "Guardar o rascunho de novo, mesmo sem alterações, atualiza-o.",
	}
	msgInvoiceCancelled = i18n.Phrase{
		EN: "The invoice that this credits has been cancelled.",
		PT: "A fatura que esta nota credita foi anulada.",
	}
	msgQuoteSuperseded = i18n.Phrase{
		EN: "A revision has replaced the quote that this bills.",
		PT: "Uma revisão substituiu o orçamento que esta fatura inclui.",
	}
	msgQuoteWithdrawn = i18n.Phrase{
		EN: "The quote that this bills was declined, cancelled or archived.",
		PT: "O orçamento que esta fatura inclui foi recusado, anulado ou arquivado.",
	}
	msgQuoteChanged = i18n.Phrase{
		EN: "The quote has changed since it was billed here.",
		PT: "O orçamento mudou depois de ser faturado aqui.",
	}
	msgWithdrawn = i18n.Phrase{
		EN: "These were rejected, archived or moved to another project after they were billed here: %s.",
		PT: "Foram rejeitados, arquivados ou mudados de projeto depois de faturados aqui: %s.",
	}
	msgChangedSinceBilled = i18n.Phrase{
		EN: "These have changed since they were billed here: %s.",
		PT: "Mudaram depois de faturados aqui: %s.",
	}
	msgAlreadyClosed = i18n.Phrase{
		EN: "Another invoice has closed this job. Archive this draft.",
		PT: "Outra fatura já fechou esta obra. Arquive este rascunho.",
	}
	msgEarlierDraft = i18n.Phrase{
		EN: "This is the last invoice of its quote, and another draft is still open: %s. Finalize, cancel or archive that first.",
		PT: "Esta é a última fatura do orçamento, e há outro rascunho em aberto: %s. Finalize-o, anule-o ou arquive-o primeiro.",
	}
	msgAdvanceIsDraft = i18n.Phrase{
		EN: "This pays back an advance that is still a draft. Finalize the advance first.",
		PT: "Esta fatura amortiza um adiantamento que ainda é rascunho. Finalize primeiro o adiantamento.",
	}
	msgOthersChanged = i18n.Phrase{
		EN: "The quote's other invoices have changed since this one was worked out.",
		PT: "As outras faturas do orçamento mudaram depois de esta ser calculada.",
	}
	msgMaybeCredited = i18n.Phrase{
		EN: "This invoice gives back %s of work billed earlier, and credit notes have given back %s on this quote. So that nothing is given back twice, a person must say on the draft's page how much of it is the same work.",
		PT: "Esta fatura devolve %s de trabalhos já faturados, e as notas de crédito já devolveram %s neste orçamento. Para nada ser devolvido duas vezes, uma pessoa tem de dizer na página do rascunho quanto disso é o mesmo trabalho.",
	}
	msgAtMostInQuestion = i18n.Phrase{
		EN: "cannot be more than the %s in question.",
		PT: "não pode ser superior aos %s em causa.",
	}
	msgCreditCountedOn = i18n.Phrase{
		EN: "A later invoice deducted less because of this credit note. Cancel that invoice first.",
		PT: "Uma fatura posterior deduziu menos por causa desta nota de crédito. Anule primeiro essa fatura.",
	}
	msgCreditsStay = i18n.Phrase{
		EN: "This is the last invoice, and it does not bill again the %s that credit notes gave back. If that is still owed and no other invoice has it, add it as an additional line.",
		PT: "Esta é a última fatura, e não volta a faturar os %s que as notas de crédito devolveram. Se ainda forem devidos e nenhuma outra fatura os incluir, acrescente-os numa linha adicional.",
	}
	msgNotAnAuto = i18n.Phrase{
		EN: "applies only to an invoice of a quote's work, and not to an advance.",
		PT: "só se aplica a uma fatura de trabalhos de um orçamento, e não a um adiantamento.",
	}
	msgRetyped = i18n.Phrase{
		EN: "An additional line repeats what the quote still has to bill, which a later invoice would bill again: %s. If it is the quoted work, remove the additional line and measure the quote's.",
		PT: "Uma linha adicional repete o que o orçamento ainda tem por faturar, e que uma fatura posterior voltaria a faturar: %s. Se for o trabalho orçamentado, remova a linha adicional e meça a do orçamento.",
	}
	msgBackdated = i18n.Phrase{
		EN: "The date is before that of the document that this rests on, %s. Check the day and the year.",
		PT: "A data é anterior à do documento de origem, %s. Verifique o dia e o ano.",
	}
	msgOverrunRests = i18n.Phrase{
		EN: "A line has more than was quoted, and its quantity here counts on another draft: %s. Finalize or archive that first.",
		PT: "Uma linha tem mais do que o orçamentado, e a sua quantidade aqui conta com outro rascunho: %s. Finalize-o ou arquive-o primeiro.",
	}
	msgTakenBackAlready = i18n.Phrase{
		EN: "Invoices have already given back %s of this quote's work. If this credit note is for the same work, archive it.",
		PT: "Há faturas que já devolveram %s de trabalhos deste orçamento. Se esta nota de crédito for pelo mesmo trabalho, arquive-a.",
	}
	msgGivesAdvanceBack = i18n.Phrase{
		EN: "This gives back part of an advance and is no discount: later invoices deduct that much less.",
		PT: "Isto devolve parte de um adiantamento e não é um desconto: as faturas seguintes amortizam menos esse valor.",
	}
	msgUnitOfBilledLine = i18n.Phrase{
		EN: "These lines are billed already in another unit: %s. Keep the unit, or remove the line and add a new one.",
		PT: "Estas linhas já foram faturadas noutra unidade: %s. Mantenha a unidade, ou remova a linha e acrescente uma nova.",
	}
	msgIssuedStands = i18n.Phrase{
		EN: "It was issued as %s, which counts in its month's sales. Correct it with a new measurement or a credit note. If the certified program has cancelled it, first clear its fiscal number.",
		PT: "Foi emitido como %s, que conta nas vendas do seu mês. Corrija-o com uma nova medição ou uma nota de crédito. Se o programa certificado o anulou, apague primeiro o número fiscal.",
	}
	msgMeasureOrReissue = i18n.Phrase{
		EN: "To correct a quantity, measure the line again instead. To issue the invoice again, do so in the certified program with our reference in its text: the SAF-T brings it to this job.",
		PT: "Para corrigir uma quantidade, meça antes a linha de novo. Para voltar a emitir a fatura, faça-o no programa certificado com a nossa referência no texto: o SAF-T trá-la para esta obra.",
	}
	msgExpired = i18n.Phrase{
		EN: "The quote was valid only until %s.",
		PT: "O orçamento só era válido até %s.",
	}
	msgCopyOfAccepted = i18n.Phrase{
		EN: "This is an unrelated copy of %s, which is accepted for the same job. If both are accepted, the work is agreed and billed twice. To replace that quote, make a revision of it (revisionOf).",
		PT: "Isto é uma cópia independente de %s, que está aceite para a mesma obra. Se ambos forem aceites, o trabalho fica acordado e é faturado duas vezes. Para substituir esse orçamento, faça uma revisão dele (revisionOf).",
	}
	msgNegativeTotal = i18n.Phrase{
		EN: "The total is negative. It will lower the job's earlier invoices, and the certified program issues it as a credit note.",
		PT: "O total é negativo. Vai abater às faturas anteriores da obra, e o programa certificado emite-o como nota de crédito.",
	}
	msgClosesShort = i18n.Phrase{
		EN: "This invoice closes the job, and leaves %s of the quote unbilled for good.",
		PT: "Esta fatura encerra a obra, e deixa %s do orçamento definitivamente por faturar.",
	}
	msgOtherCustomer = i18n.Phrase{
		EN: "The invoice is for another customer than its quote.",
		PT: "A fatura é para um cliente diferente do do orçamento.",
	}
	msgManualDeduction = i18n.Phrase{
		EN: "An additional line is negative. If it is meant to pay back the advance, remove it: that is deducted by itself, and this line would be a further discount.",
		PT: "Há uma linha adicional negativa. Se for para amortizar o adiantamento, remova-a: a amortização é automática, e esta linha seria mais um desconto.",
	}
	msgExtraIsBilled = i18n.Phrase{
		EN: "These invoices already bill this extra: %s. A draft must be saved again before it can be finalized.",
		PT: "Estas faturas já incluem este trabalho a mais: %s. Um rascunho tem de ser guardado de novo antes de ser finalizado.",
	}
	msgCannotSendExtra = i18n.Phrase{
		EN: "A rejected extra cannot be sent.",
		PT: "Um trabalho a mais rejeitado não pode ser enviado.",
	}
	msgAlreadyOpen = i18n.Phrase{
		EN: "The extra is still a proposal.",
		PT: "O trabalho a mais ainda é uma proposta.",
	}
	msgExtraInvoiced = i18n.Phrase{
		EN: "A finalized invoice bills this extra. Cancel it first, or correct it with a credit note.",
		PT: "Uma fatura finalizada inclui este trabalho a mais. Anule-a primeiro, ou corrija-a com uma nota de crédito.",
	}
	msgCannotFinalizeYet = i18n.Phrase{
		EN: "The draft cannot be finalized yet.",
		PT: "O rascunho ainda não pode ser finalizado.",
	}
	msgAsSaid = i18n.Phrase{
		EN: "%s",
		PT: "%s",
	}
	msgQuoteInvoiced = i18n.Phrase{
		EN: "A finalized invoice bills this quote. To change what was agreed, revise the quote; to end the job early, close it with a last invoice.",
		PT: "Uma fatura finalizada inclui este orçamento. Para mudar o acordado, reveja o orçamento; para terminar a obra mais cedo, encerre-a com uma última fatura.",
	}
	msgHasCreditNotes = i18n.Phrase{
		EN: "A finalized credit note, or a negative invoice, lowers this invoice. Cancel that first.",
		PT: "Uma nota de crédito finalizada, ou uma fatura negativa, abate a esta fatura. Anule-a primeiro.",
	}
	msgCancelClosingFirst = i18n.Phrase{
		EN: "A later invoice closed this job. Cancel that first, or correct this one with a credit note.",
		PT: "Uma fatura posterior encerrou esta obra. Anule-a primeiro, ou corrija esta com uma nota de crédito.",
	}
	msgAdvancePaidBack = i18n.Phrase{
		EN: "Finalized invoices have paid back part of this advance. Cancel those first, or credit what is outstanding.",
		PT: "Há faturas finalizadas que amortizaram parte deste adiantamento. Anule-as primeiro, ou credite o que está por amortizar.",
	}
	msgReliedOn = i18n.Phrase{
		EN: "Later invoices or a revision count on what this invoice measured. Cancel those invoices first, or correct it with a new measurement or a credit note.",
		PT: "Há faturas posteriores ou uma revisão que contam com o que esta fatura mediu. Anule primeiro essas faturas, ou corrija-a com uma nova medição ou uma nota de crédito.",
	}
	msgLeftToBill = i18n.Phrase{
		EN: "The quote has %s left to bill, net.",
		PT: "Do orçamento falta faturar %s, sem IVA.",
	}
	msgTooManyDrafts = i18n.Phrase{
		EN: "already has %d open draft invoices. Have some finalized, or archive them.",
		PT: "já tem %d rascunhos de fatura em aberto. Peça que finalizem alguns, ou arquive-os.",
	}
	msgRetentionDiffers = i18n.Phrase{
		EN: "The retention differs from the quote's, which is %s%%.",
		PT: "A retenção difere da do orçamento, que é de %s%%.",
	}
	msgCreditReopensNothing = i18n.Phrase{
		EN: "The firm gives up %s for good: the credited work stays billed, and no later invoice bills it again.",
		PT: "A empresa abdica definitivamente de %s: o trabalho creditado continua faturado, e nenhuma fatura posterior o volta a faturar.",
	}
	msgAdvanceStaysPaidBack = i18n.Phrase{
		EN: "The %s of the advance that the invoice deducted stay deducted.",
		PT: "Os %s do adiantamento que a fatura amortizou continuam amortizados.",
	}
	msgCancelToReissue = i18n.Phrase{
		EN: "To correct the invoice and issue it again, cancel the invoice instead: that gives back all that it billed.",
		PT: "Para corrigir a fatura e voltar a emiti-la, anule antes a fatura: isso liberta tudo o que ela faturou.",
	}
)
