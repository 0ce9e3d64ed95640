package battleship

import (
	"fmt"

	"github.com/salvo-notebook/salvo/battleship/internal/boardtext"
)

// ParseBoard reads one board, a row to a line. Cells may be separated by spaces, tabs, commas
// or semicolons, or written as a MATLAB matrix, a Markdown table or nested lists. Water is
// 0, . or ~, or an empty cell in a sheet that never writes 0. Headers are left out, and a
// first row or column that reads 1 2 3 … counts as one unless it can be part of the ships.
// It does not ask that the fleet be legal: [Rules.Check] does. An error names the line.
func ParseBoard(text string) (Board, error) {
	boards, err := ParseBoards(text)
	if err != nil {
		return Board{}, err
	}
	if len(boards) > 1 {
		return Board{}, fmt.Errorf("the text holds %d boards, not one: ParseBoards reads them all", len(boards))
	}
	return boards[0], nil
}

// ParseBoards reads one or more boards of one size, in the forms of [ParseBoard],
// with a blank line, a title or a header between them.
func ParseBoards(text string) ([]Board, error) {
	grids, err := boardtext.Read(text)
	if err != nil {
		return nil, err
	}
	boards := make([]Board, len(grids))
	for i, grid := range grids {
		if err := checkSize(grid.Width, len(grid.Cells)/grid.Width); err != nil {
			return nil, fmt.Errorf("line %d: %w", grid.Line, err)
		}
		boards[i] = boardOf(grid.Width, grid.Cells)
	}
	return boards, nil
}
