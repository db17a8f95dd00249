package sqlite3

import "slices"

// The levels of a lock on a database.
const (
	lockShared = iota + 1
	lockReserved
	lockPending
	lockExclusive
)

// The flags of xShmLock.
const (
	indexUnlock = 1
	indexShared = 4
)

// locks is what one opening holds against the others of the same run. The host's files offer no locks.
type locks struct {
	level int32
	// shared and exclusive have a bit for each lock of the log's index.
	shared, exclusive uint32
	mapped            bool
}

// rival reports whether another opening of the file meets a condition.
func (f *file) rival(holds func(other *file) bool) bool {
	return slices.ContainsFunc(f.node.openings, func(other *file) bool { return other != f && holds(other) })
}

func (f *file) rivalAt(level int32) bool {
	return f.rival(func(other *file) bool { return other.level >= level })
}

// Xgo_lock is xLock.
func (e *engine) Xgo_lock(address, level int32) int32 {
	switch f := e.file(address); {
	case level <= f.level:
	case level == lockShared && f.rivalAt(lockPending), level > lockShared && f.rivalAt(lockReserved):
		return codeBusy
	case level == lockExclusive && f.rivalAt(lockShared):
		if f.level >= lockReserved {
			f.level = lockPending
		}
		return codeBusy
	default:
		f.level = level
	}
	return codeOK
}

// Xgo_unlock is xUnlock.
func (e *engine) Xgo_unlock(address, level int32) int32 {
	f := e.file(address)
	f.level = min(f.level, level)
	return codeOK
}

// Xgo_check_reserved_lock is xCheckReservedLock.
func (e *engine) Xgo_check_reserved_lock(address, result int32) int32 {
	f := e.file(address)
	e.store(result, flag(f.level >= lockReserved || f.rivalAt(lockReserved)))
	return codeOK
}

// Xgo_shm_map is xShmMap. The databases of a run share one memory, so nothing needs to be mapped.
func (e *engine) Xgo_shm_map(address, index, size, extend, result int32) int32 {
	f := e.file(address)
	f.mapped = true
	for extend != 0 && len(f.node.regions) <= int(index) {
		region := e.lib.Xsqlite3_malloc(size)
		if region == 0 {
			return codeNoMemory
		}
		clear(e.bytes(region, size))
		f.node.regions = append(f.node.regions, region)
	}
	if e.store(result, 0); int(index) < len(f.node.regions) {
		e.store(result, f.node.regions[index])
	}
	return codeOK
}

// Xgo_shm_lock is xShmLock.
func (e *engine) Xgo_shm_lock(address, first, count, flags int32) int32 {
	switch f, mask := e.file(address), uint32(1<<count-1)<<first; {
	case flags&indexUnlock != 0:
		f.shared, f.exclusive = f.shared&^mask, f.exclusive&^mask
	case f.rival(func(other *file) bool { return other.exclusive&mask != 0 }):
		return codeBusy
	case flags&indexShared != 0:
		f.shared |= mask
	case f.rival(func(other *file) bool { return other.shared&mask != 0 }):
		return codeBusy
	default:
		f.exclusive |= mask
	}
	return codeOK
}

// Xgo_shm_unmap is xShmUnmap.
func (e *engine) Xgo_shm_unmap(address, _ int32) int32 {
	f := e.file(address)
	if f.locks = (locks{level: f.level}); !f.rival(func(other *file) bool { return other.mapped }) {
		for _, region := range f.node.regions {
			e.lib.Xsqlite3_free(region)
		}
		f.node.regions = nil
	}
	return codeOK
}

// Xgo_shm_barrier has nothing to order.
func (e *engine) Xgo_shm_barrier(int32) {}
