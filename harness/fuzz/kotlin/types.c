/* The types of the value that passes through a program. */
#include "shapes.h"

static const char of_int[] = VALUE_CLASS "OfInt(val x: Int)";
static const char of_long[] = VALUE_CLASS "OfLong(val x: Long)";
static const char of_string[] = VALUE_CLASS "OfString(val x: String)";
static const char of_any[] = VALUE_CLASS "OfAny(val x: Any)";
static const char of_null[] = VALUE_CLASS "OfNull(val x: Any?)";
static const char of_result[] = VALUE_CLASS "OfResult(val x: Result<Int>)";
static const char of_generic[] = VALUE_CLASS "Of<X>(val x: X)";

const kotlin_type kotlin_types[] = {
    {"int", "Int", "1", "2", .traits = TRAIT_ADDS},
    {"long", "Long", "5000000000L", "2L", .traits = TRAIT_ADDS},
    {"float", "Float", "1.5f", "2.5f", .traits = TRAIT_ADDS},
    {"double", "Double", "1.5", "2.5", .simpler = "long", .traits = TRAIT_ADDS},
    {"byte", "Byte", "(-1).toByte()", .b = "2.toByte()"},
    {"short", "Short", "(-1).toShort()", "2.toShort()", .simpler = "byte"},
    {"char", "Char", "'a'", .b = "'b'"},
    {"boolean", "Boolean", "true", .b = "false"},
    {"string", "String", "\"a\"", "\"b\"", .traits = TRAIT_ADDS},
    {"unit", "Unit", "Unit", .b = "Unit"},
    {"any", "Any", "1", "\"b\"", .simpler = "string"},
    {"list", "List<Int>", "listOf(1)", "listOf(2, 3)", .simpler = "string", .traits = TRAIT_ERASED},
    {"data", "Data", "Data(1)", "Data(2)", "data class Data(val x: Int)", .simpler = "string"},
    {"enum", "Side", "Side.A", "Side.B", "enum class Side { A, B }", .simpler = "string"},
    {"uint", "UInt", "4000000000u", "2u", .simpler = "value-int", .traits = TRAIT_ADDS},
    {"ulong", "ULong", "ULong.MAX_VALUE", "2uL", .simpler = "uint", .traits = TRAIT_ADDS},
    {"ubyte", "UByte", "200.toUByte()", "2.toUByte()", .simpler = "uint"},

    {"nullable-int", "Int?", "1", "null", .traits = TRAIT_NULLABLE},
    {"nullable-unit", "Unit?", "Unit", "null", .simpler = "unit", .traits = TRAIT_NULLABLE},
    {"nullable-any", "Any?", "1", "null", .simpler = "any", .traits = TRAIT_NULLABLE},
    {"null-string", "String?", "null", "\"b\"", .simpler = "string", .traits = TRAIT_NULLABLE},
    {"null-long", "Long?", "null", "2L", .simpler = "null-string", .traits = TRAIT_NULLABLE},
    {"null-unit", "Unit?", "null", "Unit", .simpler = "null-string", .traits = TRAIT_NULLABLE},

    {"value-int", "OfInt", "OfInt(1)", "OfInt(2)", .declares = of_int},
    {"value-long", "OfLong", "OfLong(1L)", "OfLong(2L)", of_long, .simpler = "value-int"},
    {"value-string", "OfString", "OfString(\"a\")", "OfString(\"b\")", of_string,
     .simpler = "value-int"},
    {"value-any", "OfAny", "OfAny(1)", "OfAny(OfAny(2))", of_any, .simpler = "value-string"},
    {"value-null", "OfNull", "OfNull(null)", "OfNull(2)", of_null, .simpler = "value-any"},
    {"value-result", "OfResult", "OfResult(Result.success(1))", "OfResult(Result.success(2))",
     of_result, .simpler = "value-any"},
    {"value-generic", "Of<Int>", "Of(1)", "Of(2)", of_generic, "value-any", .traits = TRAIT_ERASED},
    {"nullable-value-int", "OfInt?", "OfInt(1)", "null", of_int, "value-int",
     .traits = TRAIT_NULLABLE},
    {"nullable-value-string", "OfString?", "OfString(\"a\")", "null", of_string, "value-string",
     .traits = TRAIT_NULLABLE},
    {"nullable-value-null", "OfNull?", "OfNull(null)", "null", of_null, "value-null",
     .traits = TRAIT_NULLABLE},
    {"null-value-any", "OfAny?", "null", "OfAny(2)", of_any, "null-string",
     .traits = TRAIT_NULLABLE},

    {"result", "Result<Int>", "Result.success(1)", "Result.success(2)", .simpler = "value-any",
     .traits = TRAIT_ERASED},
    {"result-failure", "Result<Int>", "Result.failure<Int>(Exception(\"own\"))",
     "Result.success(2)", .simpler = "result", .traits = TRAIT_ERASED},
    {"nullable-result", "Result<Int>?", "Result.success(1)", "null", .simpler = "result",
     .traits = TRAIT_ERASED | TRAIT_NULLABLE},
    {0}};
