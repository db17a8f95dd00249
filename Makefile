# PYTHON is a CPython 3.13, which only oracle, bench, docs and the client's tests need.
PYTHON ?= python3.13
FUZZTIME ?= 10m

.PHONY: build test sweeps test-client test-mcp test-ray race lint cross test-386 test-wasm oracle conformance fuzz long bench-packages bench docs

build:
	CGO_ENABLED=0 go build -o bin/gopy ./cmd/gopy

# These call every Go function, or run every scenario many times, so they have a target of their own.
SWEEPS = ^Test(Sweep|Stretches|FailingBudget|CollectingEverywhere|CollectingInCallbacks)$$

test:
	go test -skip '$(SWEEPS)' ./...

sweeps:
	go test -run '$(SWEEPS)' ./fuzz ./tests/scenarios

test-client: build
	GOPY=$(CURDIR)/bin/gopy PYTHONPATH=$(CURDIR)/client $(PYTHON) -m unittest $(filter-out %/test_cluster.py,$(wildcard client/tests/test_*.py))

# This one needs Node.js, and fetches the protocol's TypeScript SDK and a reference server with npm.
test-mcp:
	CGO_ENABLED=0 go build -o bin/gopy-mcp ./cmd/gopy-mcp
	cd tests/mcp && npm ci --ignore-scripts --no-audit --no-fund && GOPY_MCP=$(CURDIR)/bin/gopy-mcp node --test client.test.js

# This one needs Ray in PYTHON.
test-ray: build
	GOPY=$(CURDIR)/bin/gopy PYTHONPATH=$(CURDIR)/client $(PYTHON) -m unittest client/tests/test_cluster.py

# Tests that run other programs, or check costs and state on one goroutine, are slow under the detector and are left to test.
PROGRAMS = TestTheSameThroughAWorker|TestProgramsInTheDocs
COSTS = TestAccountFollowsTheHeap|TestChargesFollowAllocations|TestNothingIsKeptUncounted|TestRepeatedCallsCannotRatchet|TestHintsCostLittle|TestLoopsTakeLinearSteps
STATE = TestCensusSeesEveryField|TestForkCanCopyEveryField|TestTablesByAddressAreMended|TestTheLibraryRecoversFrom

race:
	go test -race -timeout 15m -skip '$(PROGRAMS)|$(COSTS)|$(STATE)' . ./sandbox ./shell ./worker

lint:
	golangci-lint run ./...
	ruff check .
	mypy

# What no test runs is built unoptimised, which is quicker.
cross:
	for target in linux/arm64 darwin/arm64 windows/amd64 linux/386 linux/arm js/wasm wasip1/wasm; do \
		case $$target in linux/386|js/wasm) flags= ;; *) flags='all=-N -l -dwarf=false' ;; esac; \
		CGO_ENABLED=0 GOOS=$${target%/*} GOARCH=$${target#*/} go build -gcflags="$$flags" ./... || exit 1; \
	done

# This one needs an amd64 kernel that runs 32-bit programs.
test-386:
	CGO_ENABLED=0 GOARCH=386 go test -run 'TestScenarios$$' ./tests/scenarios
	GOPY_WIDTHS=$$(mktemp -d) && export GOPY_WIDTHS && trap 'rm -r "$$GOPY_WIDTHS"' EXIT && \
		go test -count=1 -run TestWidthsAgree ./fuzz && \
		CGO_ENABLED=0 GOARCH=386 go test -count=1 -run TestWidthsAgree ./fuzz

# This one needs Node.js. Go's loader has only a few kB for the environment.
test-wasm:
	GOOS=js GOARCH=wasm go test -exec "env -i 'PATH=$$PATH' $$(go env GOROOT)/lib/wasm/go_js_wasm_exec" \
		-run 'TestScenarios$$/^(core_|language|types)' ./tests/scenarios

oracle:
	GOPY_ORACLE=$$(command -v $(PYTHON)) && export GOPY_ORACLE && go test -count=1 -run 'Oracle|CPython' ./tests/scenarios ./parser ./fuzz ./cmd/gopy

# CPython 3.13.0's tests are read from the folder that CPYTHON_TESTS names, or else from pyenv's.
conformance: build
	$(PYTHON) -B tests/conformance/check.py bin/gopy

fuzz:
	for target in $$(go test -list '^Fuzz' ./fuzz | grep '^Fuzz'); do \
		go test ./fuzz -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) || exit 1; \
	done
	go test ./worker -run '^$$' -fuzz FuzzExchange -fuzztime $(FUZZTIME) -fuzzminimizetime 1s

# Each seeded check goes on with fresh seeds for FUZZTIME.
long:
	GOPY_LONG=$(FUZZTIME) go test -count=1 -p 1 -timeout 0 ./...

# This one needs micromamba, for the packages.
bench-packages: build
	CGO_ENABLED=0 go build -o bin/host ./tests/bench/host
	micromamba create -qy -p $(CURDIR)/bin/packages -c conda-forge --file tests/bench/packages.txt
	$(PYTHON) tests/bench/packages.py $(CURDIR)/bin

bench: bench-packages
	go test -run '^$$' -bench . -benchmem -cpu 1,2 .
	cd tests/bench/peers && GOBIN=$(CURDIR)/bin go install tool
	$(PYTHON) tests/bench/compare.py $(CURDIR)/bin
	$(PYTHON) tests/bench/scale.py $(CURDIR)/bin/gopy

docs: build
	$(PYTHON) tests/names/modules_doc.py bin/gopy
