package batch

import (
	"strings"
	"testing"

	"github.com/salvo-notebook/salvo/internal/worker/link"
)

func TestAFloodOfShortLinesIsStopped(t *testing.T) {
	c := newCapture(maxCellOutput)
	if err := c.take(link.Event{Kind: link.Stdout, Text: strings.Repeat("1\n", maxLines)}); err != nil {
		t.Fatalf("at the limit: %v", err)
	}
	if err := c.take(link.Event{Kind: link.Stderr, Text: "\n"}); err == nil || !strings.Contains(err.Error(), "10 million lines") {
		t.Errorf("past the limit: %v", err)
	}
}
