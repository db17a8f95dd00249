# Fields that lead to memory and that the census does not follow, under the reason why that is safe.
# A name with () is a function that gives a closure to Thread.NewFunction.

It belongs to the process, the host or the run as a whole, and no script makes it grow:
  - eval.Machine.Report
  - eval.Machine.end
  - eval.Machine.loader
  - eval.Machine.t
  - eval.Program.shelf
  - eval.comprehension.class
  - eval.frame.m
  - eval.frame.t
  - eval.namedBuiltin.builtin
  - gopy.Function.release
  - gopy.Program.program
  - gopy.Session.kit
  - gopy.Session.loader
  - gopy.Session.m
  - gopy.Session.remote
  - gopy.Session.t
  - gopy.Template.place
  - internal/budget.Run.bell
  - internal/budget.Run.heap
  - internal/budget.strain.trial
  - internal/decimal.Calc.Meter
  - internal/host/tools.Kit.host
  - internal/host/tools.Tool.kit
  - internal/host/tools.exceptionClass.is
  - internal/host/tools.handleClass.typ
  - internal/host/tools.param.fallback
  - internal/host/tools.schema.choices
  - modules/clock.stopwatch.start
  - modules/sqlite3.engine.Xenv
  - modules/sqlite3.engine.fuse
  - modules/sqlite3.engine.lib
  - modules/sqlite3.engine.run
  - modules/sqlite3.engine.t
  - modules/streams.opening.failure
  - modules/streams.opening.host
  - modules/streams.wrapper.codec
  - modules/sys.State.MainFile
  - modules/sys.State.MainSource
  - object.Builtin.Doc
  - object.Builtin.Module
  - object.Builtin.getter
  - object.Builtin.params
  - object.Builtin.sig
  - object.Thread.Host
  - object.Thread.Library
  - object.Thread.sharedIDs
  - object.Type.class
  - object.Type.frozen
  - object.Type.module
  - object.frozenAttrs.byName
  - object.frozenAttrs.name
  - object.frozenAttrs.whole
  - object.schedule.origin
  - object.signature.defaults

It is small, whatever the script does, and holds no object:
  - internal/host/tools.Kit.spare
  - eval.Machine.scratch
  - internal/lzma.tally.sha
  - modules/clock.localZone.location
  - modules/compression.decompressor.fault
  - modules/zlib.progress.failure
  - object.Thread.scratch
  - object.Thread.ints

It is a function that captures no object:
  - modules/itertools.arrangement.advance
  - modules/osys.addOwnership()
  - modules/osys.grant()
  - object.NewHostFunction()
  - modules/str.substituter()
  - object.Builtin.fn

Its size is counted without a look inside, and it holds no object:
  - internal/host/tools.Tool.sig
  - internal/host/tools.flight.cargo
  - internal/host/tools.sequence.producer
  - internal/decimal.Number.big
  - modules/hashlib.digest.fixed
  - modules/re.pattern.matcher
  - modules/re.pattern.program
  - modules/zlib.compressor.writer
  - object.Str.s
  - object.longStr.aux
  - object.shapeTree.root

It is part of the tree or the nodes, which are counted as they are built, and whose objects are in Code.constants:
  - ast.Constant.Value
  - ast.MatchSingleton.Value
  - eval.Code.body
  - eval.Code.emptyFrame
  - eval.Code.layout
  - eval.Code.outline
  - eval.Code.sole
  - eval.Program.Filename
  - eval.Program.Tree
  - eval.classVariable.key
  - eval.constant.v
  - eval.generatorExp.code
  - eval.importExpr.fromList
  - eval.makeClass.code
  - eval.makeClass.name
  - eval.makeFunction.code
  - eval.operand.constant
  - eval.operands.constant
  - eval.recordDisplay.keys
  - eval.setDisplay.frozen
  - eval.setUpAnnotations.key
  - eval.socket.place
  - eval.suspension.loop
  - eval.tables.caches
  - eval.tables.constants
  - eval.tables.spans
  - eval.unit.header
  - eval.wiring.body
  - eval.wiring.caches
  - eval.wiring.layout
  - eval.wiring.recipes
  - eval.wiring.sockets

It leads only to what another field of the same object leads to:
  - eval.Function.room
  - eval.frame.room
  - modules/pickle.input.afterFrame
  - modules/pickle.input.rest
  - modules/re.subject.text
  - object.Attrs.values
  - object.Exception.own
  - object.Native.self
  - object.Type.FullName
  - object.instance.own
  - object.shape.names
  - object/collections.Source.direct
  - object/collections.itemsIterator.items
  - object/text.view.exports

It is weak, and a census counts the object until a collection has cleared it:
  - internal/budget.Watchlist.dying
  - internal/budget.Watchlist.watched
  - modules/streams.layerWatch.layer
  - modules/streams.openFiles.files
  - modules/threads.usedLocals.byThread
  - modules/weakref.ref.newer
  - modules/weakref.ref.older
  - modules/weakref.ref.target
  - modules/weakref.referrers.newest
  - modules/weakref.referrers.plain
  - object.Thread.classes
  - object.watch.target

Each census clears it:
  - eval.handover.frame
  - eval.handover.generators
  - eval.lentCodes.once
  - eval.lentCodes.others
  - eval.strTable.places
  - object.route.value
  - object.routeTable.entries

It is set only while a call is under way, which has rooted any objects:
  - eval.Machine.imports
  - eval.suspension.sink
  - eval.suspension.sinkErr
  - internal/budget.Pace.Err
  - internal/decimal.Calc.err
  - internal/host/tools.Arguments.Receiver
  - internal/host/tools.Arguments.Values
  - internal/host/tools.invocation.args
  - internal/host/tools.invocation.tool
  - internal/regex.Matcher.err
  - modules/builtins.contest.best
  - modules/builtins.contest.bestRank
  - modules/builtins.contest.key
  - modules/builtins.total.value
  - modules/csv.record.reader
  - modules/csv.record.row
  - modules/sqlite3.activation.excuse
  - modules/sqlite3.activation.failure
  - object.Thread.rebasing
  - object.adder.set
  - object.extender.list
  - object.rebasing.base
  - object.rebasing.bases
  - object.rebasing.orders
  - object.rebasing.typ
  - object.stacks.reprs

It ends with the call into the session:
  - internal/budget.Panic.Value
  - internal/budget.Run.aborted
  - internal/budget.Stop.Cause
  - internal/budget.Stop.Traceback
  - internal/budget.clock.cancel
  - internal/budget.clock.ctx
  - internal/budget.clock.deadline
  - internal/budget.clock.disarm
  - internal/budget.clock.nested
  - internal/budget.clock.parent
  - internal/budget.clock.runDeadline
  - internal/budget.clock.stop
  - internal/budget.clock.waitBegan

It is Machine.Main, which is a root, or a pointer that Go treats as weak:
  - gopy.Session.main
  - gopy.standIn.exception

A scanner keeps no text between lines, only stacks of a bounded depth and one error, and counts them as ForeignBytes:
  - lexer.Fault.Budget
  - modules/tokens.scanner.stream

It leads only to strands. The census visits the stacks of one that is alive, and one that has ended is small and holds no object:
  - modules/sqlite3.claim.holder
  - modules/threads.handle.strand
  - modules/undo.Undo.owner
  - object.Strand.Joiners
  - object.Strand.turn
  - object.Strand.wait
  - object.WaitLine.strands
  - object.schedule.ready
  - object.schedule.sleepers

It is what a tool has returned, which is the host's to bound:
  - internal/host/tools.handle.value
  - internal/host/tools.outcome.err

Limits.MaxToolsInFlight or MaxOpenFiles bounds it, and it leads only to objects that the census sees in traffic.flying:
  - internal/host/tools.Kit.producers
  - internal/host/tools.tower.landed
  - internal/host/tools.traffic.tower
It belongs to a template, whose forks all share it, or leads only to objects that the fork began with:
  - eval.Machine.inheritedNames
  - gopy.Template.image
  - gopy.Template.loader
  - object.Thread.ForkedFrom
  - object.Thread.unfinishedFork

It is a journal's, which has its own limit, and must not make a replay count other bytes than the recording:
  - gopy.Journal.log
  - gopy.recorder.cursor
  - gopy.recorder.lent
  - gopy.recorder.settings
  - gopy.recorder.stdin
  - internal/budget.exactness.trap
  - internal/host/tools.Request.Args
  - internal/host/tools.Request.Err
  - internal/host/tools.Request.Held
  - internal/host/tools.Request.Kwargs
  - internal/host/tools.invocation.crossed
  - internal/host/tools.recordedTraffic.done
  - internal/host/tools.recordedTraffic.held
  - internal/host/tools.recordedTraffic.pause
  - internal/host/tools.recordedTraffic.running
  - internal/host/tools.recordedTraffic.waiting
  - internal/journal.replayed.causes
