package hint

import (
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

var (
	// An error about a function that takes nothing and has a result.
	namesFunction = regexp.MustCompile(`(?:types?|and) func\(\) [^)\s]`)
	wantsFunction = regexp.MustCompile(` as func\(|types func\(.* and func\(`)
)

// uncalled advises on a function that stands where its result should, as it may in MATLAB.
func (s *site) uncalled() string {
	if !namesFunction.MatchString(s.Message) || wantsFunction.MatchString(s.Message) {
		return ""
	}
	for i, n := range slices.Backward(s.path) {
		e, ok := n.(ast.Expr)
		if !ok {
			break
		}
		operands := []ast.Expr{e}
		if selector, ok := s.path[i-1].(*ast.SelectorExpr); ok && selector.Sel == e {
			continue
		} else if call, ok := s.path[i-1].(*ast.CallExpr); ok && call.Fun == e {
			operands = nil
		}
		switch e := e.(type) {
		case *ast.SelectorExpr:
			operands = append(operands, e.X)
		case *ast.BinaryExpr:
			operands = append(operands, e.X, e.Y)
		}
		for _, e := range operands {
			if f, ok := s.Info.TypeOf(e).(*types.Signature); ok && f.Params().Len() == 0 && f.Results().Len() > 0 {
				return s.callIt(e)
			}
		}
	}
	return ""
}

// callIt advises on the function e. Calling a variable here could hide a slip where it was set.
func (s *site) callIt(e ast.Expr) string {
	if id, ok := e.(*ast.Ident); ok {
		if _, isVariable := s.Info.Uses[id].(*types.Var); isVariable {
			return s.text(e) + " holds a function, not its result: look for missing parentheses where its value first came from, as in b := board_gen(). If it should hold a function, call it here"
		}
	}
	return fmt.Sprintf("%s is a function, not its result: call it with parentheses, even empty ones: %[1]s()", s.text(e))
}

// calledTooSoon advises on the opposite slip: a call as an argument, where the function itself is wanted.
func (s *site) calledTooSoon() string {
	call, ok := around[*ast.CallExpr](s)
	outer, isArgument := s.parentOf(call).(*ast.CallExpr)
	if !ok || !isArgument {
		return ""
	}
	callee, ok := s.Info.TypeOf(outer.Fun).(*types.Signature)
	i := slices.Index(outer.Args, ast.Expr(call))
	if !ok || i < 0 || callee.Params().Len() == 0 {
		return ""
	}
	wanted := callee.Params().At(min(i, callee.Params().Len()-1)).Type()
	if f := s.Info.TypeOf(call.Fun); f != nil && types.AssignableTo(f, wanted) && !types.IsInterface(wanted) {
		return fmt.Sprintf("%s wants the function itself, and will call it: write %s with no parentheses", s.text(outer.Fun), s.text(call.Fun))
	}
	if strings.HasSuffix(wanted.String(), "/battleship.Shooter") {
		return fmt.Sprintf(`leave out the parentheses, and give the function a name to show in the results: battleship.Named("%s", %[1]s)`, s.text(call.Fun))
	}
	return ""
}

// droppedResult advises on the name of a result of an earlier call that kept none.
func (s *site) droppedResult(name string) string {
	for _, n := range s.path {
		block, ok := n.(*ast.BlockStmt)
		if !ok {
			continue
		}
		for _, statement := range block.List {
			alone, ok := statement.(*ast.ExprStmt)
			if !ok || alone.End() > s.Pos {
				continue
			}
			if names := s.resultNames(alone.X); slices.Contains(names, name) {
				return fmt.Sprintf("a call's results are lost unless they are given names: %s := %s", strings.Join(names, ", "), s.text(alone.X))
			}
		}
	}
	return ""
}

func (s *site) resultNames(e ast.Expr) (names []string) {
	if call, ok := e.(*ast.CallExpr); ok {
		if callee, ok := s.Info.TypeOf(call.Fun).(*types.Signature); ok {
			for result := range callee.Results().Variables() {
				names = append(names, result.Name())
			}
		}
	}
	return names
}
