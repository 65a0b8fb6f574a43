// needs: core
// A sweep's plan, as harness/plan/plan.c reads it for the C machines. The runner has checked it.
package kcts.cases.sweep

/** An operation with its arguments, as in `semaphore:2:1`. */
class Word(val text: String) {
    private val parts = text.split(':')
    val isCancelled = parts[0].startsWith("cancelled-")
    val name = parts[0].removePrefix("cancelled-")
    val a = parts.getOrNull(1)?.toInt() ?: 0
    val b = parts.getOrNull(2)?.toInt() ?: 0
}

/** One place in a line. If it is vital and has nothing to act on, the sequence ends there. */
class Slot(val words: List<Word>, val isVital: Boolean) {
    var choice = 0
    var joint = ' '
    val word get() = words[choice]
}

class Plan(private val text: String) {
    var rounds = 500

    /** Whether the present line has one sequence, as that of a replay has. */
    var isSpelledOut = false
    private val sets = HashMap<String, List<Word>>()
    private var ending = emptyList<Word>()
    private val slots = ArrayList<Slot>()
    private var random = 0
    private var passes = 1

    /** `play` returns the slot at which the sequence ended early, or else the last. */
    fun forEach(play: (List<Slot>) -> Int) {
        for (line in text.split(';')) {
            val tokens = line.split(',').filter { it != "" }
            when {
                tokens.isEmpty() -> continue
                tokens[0] == "then" -> ending = wordsOf(tokens.drop(1))
                tokens[0] == "rounds" -> rounds = tokens[1].toInt()
                tokens.getOrNull(1) == "=" -> sets[tokens[0]] = wordsOf(tokens.drop(2))
                else -> playLine(line, tokens, play)
            }
        }
    }

    private fun wordsOf(tokens: List<String>) = tokens.flatMap { sets[it] ?: listOf(Word(it)) }

    private fun playLine(line: String, tokens: List<String>, play: (List<Slot>) -> Int) {
        isSpelledOut = line.none { it.isUpperCase() }
        random = line.length
        passes = 1
        var pass = 0
        while (pass < passes) {
            if (!layOut(tokens, pass++, isWalk = '?' in line || '~' in line)) continue
            do {
                val last = play(slots)
            } while (countOn(last))
        }
    }

    private fun draw(bound: Int): Int {
        random = random * 1103515245 + 12345
        return (random ushr 16) % bound
    }

    private fun add(word: Word) = slots.add(Slot(listOf(word), isVital = false))

    private fun addLongWalk(set: List<Word>) = repeat(8) {
        val first = set[draw(set.size)]
        val second = set[draw(set.size)]
        val hasSecond = draw(3) == 0
        repeat(listOf(1, 1, 1, 2, 3, 9, 17, 33, 65, 5, 8, 16, 32, 64)[draw(14)]) {
            if (slots.size < 260) {
                add(first)
                if (hasSecond) add(second)
            }
        }
    }

    /** Returns false if a place cannot be filled. */
    private fun layOut(tokens: List<String>, pass: Int, isWalk: Boolean): Boolean {
        slots.clear()
        for (token in tokens) {
            val name = token.takeWhile { it !in "*?~" }
            val sign = token.getOrNull(name.length)
            val count = if (sign == null) 1 else token.drop(name.length + 1).toInt()
            val set = sets[name]
            if (name == "+" || name == "|") {
                slots.last().joint = name[0]
            } else if (set == null) {
                val words = name.split('/').map { Word(it) }
                repeat(count) { for (word in words) add(word) }
            } else {
                if (sign != null) passes = if (sign == '*') count + 1 else count
                if (set.isEmpty() && sign == null) return false
                if (set.isEmpty()) continue
                if (sign == '~') addLongWalk(set)
                repeat(if (sign == '*') pass else if (sign == '?') 12 else if (sign == '~') 0 else 1) {
                    if (isWalk) add(set[draw(set.size)]) else slots.add(Slot(set, isVital = true))
                }
            }
        }
        for (word in ending) add(word)
        return slots.isNotEmpty()
    }

    /** As an odometer does. A race of two from one set has no order, so its second never starts below its first. */
    private fun countOn(from: Int): Boolean {
        var at = from
        while (at >= 0 && slots[at].choice + 1 == slots[at].words.size) at--
        if (at < 0) return false
        slots[at].choice++
        for (later in at + 1 until slots.size) {
            val before = slots[later - 1]
            slots[later].choice = if (before.joint == '|' && before.words === slots[later].words) before.choice else 0
        }
        return true
    }
}
