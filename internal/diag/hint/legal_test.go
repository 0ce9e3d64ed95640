package hint_test

import "testing"

func TestLostFractionsAndMisprintedNumbersAreWarnedOf(t *testing.T) {
	const dropped = "this division drops the fraction before the conversion"
	for code, want := range map[string]string{
		"float64(n / m * 100)":     dropped,
		"float64(100 * n / m)":     dropped,
		"float64(100 * (n / m))":   dropped,
		"float64(1 - n/m)":         dropped,
		"float64((n/m + 1) * 100)": dropped,
		"float64(n / 10 * 10)":     "",
		"float64(n * (10 / 2))":    "",
		"float64(n / m % 2)":       "",
		"float64(len(xs[n/m:]))":   "",
		"float64(x / y * 100)":     "",
		"100.0 * n / m":            "this divides ints and drops the fraction, in spite of the decimal point",
		"n / 2.0":                  "this divides ints and drops the fraction, in spite of the decimal point",
		"100.0 * x / y":            "",
		"make([]float64, 1, 100)":  "this makes a list of length 1",
		"make([]float64, 0, 100)":  "",
		"17 %n":                    "this takes a remainder, and is no comment",
		"n == 0 | -999":            "this joins the bits of two numbers, and compares with -999 alone",
		"n == 0x1 | 0x2":           "",
		"n / m * 100.0":            "this divides ints and drops the fraction, in spite of the decimal point",
		"17 % n":                   "",
		"17%n":                     "",
		"1e6 / n":                  "",
		"int64(n / m * 100)":       "",

		`fmt.Printf("%d\n", x)`:                   "%d cannot print a float",
		`fmt.Sprintf("%d%% %s %3d", n, text, x)`:  "%3d cannot print a float",
		`fmt.Fprintf(os.Stdout, "%.2f", n)`:       "%.2f cannot print an int",
		`fmt.Errorf("%g", 1)`:                     "%g cannot print an int",
		`fmt.Printf("%i", n)`:                     "%i cannot print an int",
		`fmt.Printf("%d %f %v %x%%", n, x, x, x)`: "",
		`fmt.Printf("%*f %d", n, x, n)`:           "",
		`fmt.Printf("%.*f", n, x)`:                "",
		`fmt.Printf("%[2]d %[1]f", x, n)`:         "",
		`fmt.Printf("%d %d", n)`:                  "",
		`fmt.Printf("%d", []any{x}...)`:           "",
		`fmt.Printf("%d", any(n))`:                "",
		`fmt.Printf(text, x)`:                     "",
		`fmt.Println("%d", x)`:                    "fmt.Println prints a format as it stands",
		`fmt.Println("100%", x, "%d")`:            "",
		`fmt.Println("%d")`:                       "",
		`fmt.Println(5, x)`:                       "",
	} {
		if got := warningsOn(t, "fmt.Println("+code+")"); got != want {
			t.Errorf("%s: got the warning %q, want %q", code, got, want)
		}
	}
}
