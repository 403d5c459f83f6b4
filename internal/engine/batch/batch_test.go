package batch_test

import (
	"testing"

	"github.com/shellbrake/shellbrake/internal/testkit/trace"
)

var cmd = trace.Machine{Shell: "cmd", Files: map[string]string{
	"src/app.py":  "",
	"args.bat":    "@echo off\r\nx %1 %~2\r\n",
	"set.bat":     "set \"v=a b\"\r\nx \"%V%\"\r\n",
	"delayed.bat": "setlocal enabledelayedexpansion\r\nset v=a\r\n(set v=b\r\nx %v% !v!)\r\n",
	"label.bat":   "call :step a\r\nexit /b\r\n:step\r\nx %1\r\n",
	"loop.bat":    "for %%v in (a b) do x %%v\r\n",
}}

func TestLines(t *testing.T) {
	cmd.Expect(t, map[string]string{
		`x a & x b && x c || x d`:     `x a | x b | x c | x d`,
		`x "a & b" c^&d`:              `x 'a & b' 'c&d'`,
		`@X.EXE a >nul 2>&1`:          `X a`,
		`rem x a & x b`:               ``,
		`echo x a`:                    ``,
		`x %UNKNOWN%\build`:           `x …/build`,
		`cd /d src && x a`:            `x a in /shop/src`,
		`if exist y (x a) else (x b)`: `x a | x b`,
		`for %v in (a b) do x %v`:     `x a | x b`,
		`for /f %v in ('x a') do y`:   `x a`,
		`start "title" /b x a`:        `x a`,
		`powershell -Command "x a"`:   `x a`,
	})
}

func TestBatchFiles(t *testing.T) {
	cmd.Expect(t, map[string]string{
		`args.bat a "b"`: `x a b`,
		`call set.bat`:   `x 'a b'`,
		`delayed.bat`:    `x a b`,
		`label.bat`:      `x a`,
		`loop.bat`:       `x a | x b`,
	})
}

func TestDeletions(t *testing.T) {
	cmd.Expect(t, map[string]string{
		`rd /s /q src`:      `rd -s src`,
		`RMDIR/S src`:       `rd -s src`,
		`del /q src\app.py`: `del src/app.py`,
		`del /s src\*.py`:   `del src/**/*.py`,
	})
}
