// What JMH runs. It forks a JVM for each value of `workload`.
package bench

import com.sun.management.OperatingSystemMXBean
import java.lang.management.ManagementFactory
import org.openjdk.jmh.annotations.*

/** The CPU time of the whole process, collector included, and the runs that it paid for. */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.EVENTS)
open class Cpu {
    private val system = ManagementFactory.getOperatingSystemMXBean() as OperatingSystemMXBean
    private var began = 0L

    @JvmField var runs = 0L

    fun nanos(): Long = system.processCpuTime - began

    @Setup(Level.Iteration)
    fun begin() {
        runs = 0
        began = system.processCpuTime
    }
}

@State(Scope.Thread)
open class Measure {
    @Param("raw") @JvmField var workload = ""

    @Param("1") @JvmField var size = 0

    private lateinit var body: (Int) -> Unit
    private var operations = 0L

    @Setup
    fun choose() {
        operations = size.toLong() * when (workload) {
            "delay" -> DELAYS_EACH
            "fan-out" -> SUBSCRIBERS
            else -> 1
        }
        body = when (workload) {
            "raw" -> ::raw
            "suspend-coroutine" -> ::suspendCoroutine
            "start" -> ::start
            "chain" -> ::chain
            "cancellable" -> ::cancellable
            "launch-yield-join" -> ::launchYieldJoin
            "delay" -> ::delay
            "rendezvous" -> ::rendezvous
            "buffered" -> ::buffered
            "select" -> ::selectOfTwo
            "mutex" -> ::mutex
            "flow", "flow-routines" -> ::pipeline
            "fan-out" -> ::fanOut
            "with-context" -> ::withContext
            "flow-on" -> ::flowOn
            "contended-channel" -> ::contendedChannel
            "contended-mutex" -> ::contendedMutex
            else -> error("There is no workload $workload")
        }
    }

    @Benchmark
    fun run(cpu: Cpu) {
        tally = 0
        body(size)
        check(tally == operations) { "$workload counted $tally, not $operations" }
        cpu.runs++
    }
}
