package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"ecc/internal/text"
)

// argumentOrInput reads standard input in place of "-".
func argumentOrInput(arg string) (string, error) {
	if arg != "-" {
		return arg, nil
	}
	data, err := io.ReadAll(os.Stdin)
	return text.Decode(data), err
}

// ask reads one line at the terminal. It reports false at the end of input, and on Ctrl-C.
func (a *app) ask(question string) (string, bool) {
	fmt.Print(question, " ")
	reply := make(chan string, 1)
	go func() {
		defer close(reply)
		if line, err := bufio.NewReader(os.Stdin).ReadString('\n'); err == nil {
			reply <- strings.TrimSpace(line)
		}
	}()
	select {
	case line, answered := <-reply:
		return line, answered
	case <-a.ctx.Done():
		return "", false
	}
}

// agree asks for a yes or a no. The end of input, like Ctrl-C, means no.
func (a *app) agree(question string, byDefault bool) bool {
	line, answered := a.ask(question + map[bool]string{true: " [Y/n]", false: " [y/N]"}[byDefault])
	line = strings.ToLower(line)
	return answered && (line == "y" || line == "yes" || line == "" && byDefault)
}
