package markdown

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTags(t *testing.T) {
	// In these documents [ opens a fence and ] closes it, and braces stand for brackets.
	fences := strings.NewReplacer("[", "```py\n", "]", "\n```", "{", "[", "}", "]")
	for document, want := range map[string]string{
		"<answer>\n[a]\n</answer>\n[b]":                        "answer:a b",
		"<answer>[a]</answer>":                                 "answer:a",
		"So: <ANSWER kind=\"code\"> [a] </ANSWER> done":        "answer:a",
		"<answer>\n    ```\n    a\n    ```\n</answer>":         "answer:a",
		"<code>\n[a]\n</code>\n<details>\n[b]<|im_end|>":       "a b",
		"<summary>Why</summary>\n[a]":                          "a",
		"1. <b>Run</b>\n   ```\n   a\n   ```":                  "a",
		"<think>\n[a]\n</think>\n[b]":                          "draft:a b",
		"<think>Try\n\n    a\n\nso.</think>Here:\n[b]":         "draft:a b",
		"<think>[a]</think><answer>[b]</answer>":               "draft:a answer:b",
		"<thinking>\n<answer>\n[a]\n</answer>\n[b]</thinking>": "draft:a draft:b",
		"<think>\n- ```\n  a\n</think>\n[b]":                   "draft:a b",
		"<think>\n[a</think>[b]":                               "draft:a b",
		"<|channel|>analysis<|message|>So.\n[a]\n<|end|><|start|>assistant<|channel|>final<|message|>Here:\n[b]": "draft:a b",
		"<seed:think>\n[a]\n</seed:think>[b]":                  "draft:a b",
		"{THINK}[a]{/THINK}[b]":                                "draft:a b",
		"◁think▷\n[a]\nSo.◁/think▷[b]":                         "draft:a b",
		"<|begin_of_thought|>\n[a]\n<|end_of_thought|>\n[b]":   "draft:a b",
		"<|begin_of_solution|>[a]<|end_of_solution|>\n[b]":     "answer:a b",
		"[a]<｜end▁of▁sentence｜>":                               "a",
		"[x = {THINK}]\nSee <http://think>\n[a]":               "x = [THINK] a",
		"<think>\n[a]":                                         "draft:a",
		"[a]\nDone.</think>\n[b]":                              "draft:a b",
		"<think></think>\n[a]\nIt drops </think>":              "a",
		"<think>\n[f('</think>')]\n`</think>`\n[a]\n</think>":  "draft:f('</think>') draft:a",
		"[<think>]\n[</think>]\n[<answer>]":                    "<think> </think> <answer>",
		"Drop `<think>` and <think>\n[a]\nup to </think> too.": "a",
		"<!-- <b>\n[a]\n-->\n<pre>\n[b]\n</pre>\n[c]":          "c",
	} {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			blocks, err := CodeBlocks(strings.ReplaceAll(fences.Replace(document), "\n", ending))
			require.NoError(t, err)
			var got []string
			for _, block := range blocks {
				got = append(got, [...]string{Reasoning: "draft:", Answer: "answer:"}[block.Part]+strings.TrimRight(string(block.Code), "\r\n"))
			}
			assert.Equal(t, want, strings.Join(got, " "), "%q", document)
		}
	}
}

func TestALineOfManyTagsTakesOnePass(t *testing.T) {
	for _, piece := range []string{"<a>", "</think>", "<a ", "<a>b"} {
		document := strings.Repeat(piece, 1<<18/len(piece)) + strings.Repeat(" ", 1<<18) + "\n```\na"
		assert.Equal(t, []string{"|a\n"}, found(t, document), piece)
	}
}
