package console

import "github.com/aedifica/aedifica/functions/internal/model"

// foldFrom is the number of lines from which a paper's chapters start folded.
const foldFrom = 30

// chapter is a section of the highest level with its lines, or the lines before the first.
type chapter struct {
	Head  *model.Line
	Lines []shownLine
	Open  bool
}

type shownLine struct {
	*model.Line
	Touched bool
}

// chaptersOf leaves open the chapters in which something changed.
func chaptersOf(lines []model.Line, touched map[model.ID]bool) (chapters []chapter) {
	for i := range lines {
		line, last := &lines[i], len(chapters)-1
		switch {
		case line.Kind == model.Section && (last < 0 || chapters[last].Head == nil || line.Level <= chapters[last].Head.Level):
			chapters = append(chapters, chapter{Head: line, Open: len(lines) < foldFrom || touched[line.ID]})
			continue
		case last < 0:
			chapters, last = append(chapters, chapter{}), 0
		}
		chapters[last].Lines, chapters[last].Open = append(chapters[last].Lines, shownLine{line, touched[line.ID]}), chapters[last].Open || touched[line.ID]
	}
	return chapters
}
