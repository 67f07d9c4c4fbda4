package positions

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/testkit/assert"
)

func TestAnEditAnywhereRewritesLittle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	newLine := func() storedLine {
		rank := random.Uint32()
		return storedLine{[]byte(strconv.Itoa(int(rank)) + strings.Repeat("0", 60+random.IntN(200))), rank}
	}
	lines := make([]storedLine, 3000)
	for i := range lines {
		lines[i] = newLine()
	}
	stored := map[string]bool{}
	store := func() (written int) {
		runs := cut(lines)
		assert.Equal(t, "lines kept", len(slices.Concat(runs...)), len(lines))
		for _, run := range runs {
			chunk := string(encode(run))
			assert.Equal(t, "a chunk is small", len(chunk) <= maxChunkBytes+1, true)
			if !stored[chunk] {
				stored[chunk], written = true, written+len(chunk)
			}
		}
		return written
	}
	store()
	const edits = 90
	written := 0
	for i := range edits {
		switch at := random.IntN(len(lines)); i % 3 {
		case 0:
			lines = slices.Insert(lines, at, newLine())
		case 1:
			lines = slices.Delete(lines, at, at+1)
		default:
			lines[at].json = newLine().json
		}
		written += store()
	}
	assert.Equal(t, "an edit writes less than a full chunk, on average", written/edits < maxChunkBytes, true)
}
