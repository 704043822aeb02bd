/* Loops of the preprocessor. Not for direct use. */
#ifndef MORTISE_MACROS_EACH_H
#define MORTISE_MACROS_EACH_H

#define MT__PASTE(a, b) MT__PASTE_NOW(a, b)
#define MT__PASTE_NOW(a, b) a##b
#define MT__QUOTE(...) MT__QUOTE_NOW(__VA_ARGS__)
#define MT__QUOTE_NOW(...) #__VA_ARGS__
#define MT__IGNORE(...)
#define MT__SPREAD(...) __VA_ARGS__
#define MT__FIRST(...) MT__FIRST_NOW(__VA_ARGS__, ~)
#define MT__FIRST_NOW(first, ...) first
#define MT__SECOND(...) MT__SECOND_NOW(__VA_ARGS__, ~)
#define MT__SECOND_NOW(first, second, ...) second

/* Every list starts with a head that is not an item, because C11 has no empty `...`.
 *
 * MT__EACH(m, c, head, a, b) is m(c, 2, a) m(c, 1, b). */
#define MT__EACH(m, c, ...) MT__PASTE(MT__EACH_, MT__COUNT(__VA_ARGS__))(m, c, __VA_ARGS__, ~)

/* MT__ITEMS(PASS, c, head, (kind, x), ...) is PASS_kind(c, x) ... It may call MT__EACH. It takes
 * sixteen items a step, padded with blanks: one a step would copy a long interface 64 times. */
#define MT__ITEMS(pass, c, ...)                                                           \
    MT__ITEMS_PADDED(MT__PASTE(MT__ITEMS_, MT__STEPS(__VA_ARGS__)), pass, c, __VA_ARGS__, \
                     MT__BLANKS)
#define MT__ITEMS_PADDED(loop, ...) loop(__VA_ARGS__)
#define MT__ITEM(pass, c, item) MT__ITEM_SPREAD(pass, c, MT__SPREAD item)
#define MT__ITEM_SPREAD(...) MT__ITEM_CALL(__VA_ARGS__)
#define MT__ITEM_CALL(pass, c, kind, ...) pass##_##kind(c, __VA_ARGS__)

// clang-format off
#define MT__BLANKS (aside, "", ), (aside, "", ), (aside, "", ), (aside, "", ), (aside, "", ), \
    (aside, "", ), (aside, "", ), (aside, "", ), (aside, "", ), (aside, "", ), (aside, "", ), \
    (aside, "", ), (aside, "", ), (aside, "", ), (aside, "", ), ~
#define MT__COUNT(...) MT__PICK(__VA_ARGS__, \
    128, 127, 126, 125, 124, 123, 122, 121, 120, 119, 118, 117, 116, 115, 114, 113, 112, 111, \
    110, 109, 108, 107, 106, 105, 104, 103, 102, 101, 100, 99, 98, 97, 96, 95, 94, 93, 92, 91, \
    90, 89, 88, 87, 86, 85, 84, 83, 82, 81, 80, 79, 78, 77, 76, 75, 74, 73, 72, 71, 70, 69, 68, \
    67, 66, 65, 64, 63, 62, 61, 60, 59, 58, 57, 56, 55, 54, 53, 52, 51, 50, 49, 48, 47, 46, 45, \
    44, 43, 42, 41, 40, 39, 38, 37, 36, 35, 34, 33, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, \
    21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, ~)
#define MT__STEPS(...) MT__PICK(__VA_ARGS__, \
    8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, \
    7, 7, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, \
    5, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, \
    3, 3, 3, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, \
    1, 1, 1, 1, 1, 1, 1, 1, 0, ~)
#define MT__PICK(_0, _1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, _16, \
    _17, _18, _19, _20, _21, _22, _23, _24, _25, _26, _27, _28, _29, _30, _31, _32, _33, _34, \
    _35, _36, _37, _38, _39, _40, _41, _42, _43, _44, _45, _46, _47, _48, _49, _50, _51, _52, \
    _53, _54, _55, _56, _57, _58, _59, _60, _61, _62, _63, _64, _65, _66, _67, _68, _69, _70, \
    _71, _72, _73, _74, _75, _76, _77, _78, _79, _80, _81, _82, _83, _84, _85, _86, _87, _88, \
    _89, _90, _91, _92, _93, _94, _95, _96, _97, _98, _99, _100, _101, _102, _103, _104, _105, \
    _106, _107, _108, _109, _110, _111, _112, _113, _114, _115, _116, _117, _118, _119, _120, \
    _121, _122, _123, _124, _125, _126, _127, _128, n, ...) n

#define MT__EACH_0(m, c, ...)
#define MT__EACH_1(m, c, h, x, ...) m(c, 1, x) MT__EACH_0(m, c, ~, __VA_ARGS__)
#define MT__EACH_2(m, c, h, x, ...) m(c, 2, x) MT__EACH_1(m, c, ~, __VA_ARGS__)
#define MT__EACH_3(m, c, h, x, ...) m(c, 3, x) MT__EACH_2(m, c, ~, __VA_ARGS__)
#define MT__EACH_4(m, c, h, x, ...) m(c, 4, x) MT__EACH_3(m, c, ~, __VA_ARGS__)
#define MT__EACH_5(m, c, h, x, ...) m(c, 5, x) MT__EACH_4(m, c, ~, __VA_ARGS__)
#define MT__EACH_6(m, c, h, x, ...) m(c, 6, x) MT__EACH_5(m, c, ~, __VA_ARGS__)
#define MT__EACH_7(m, c, h, x, ...) m(c, 7, x) MT__EACH_6(m, c, ~, __VA_ARGS__)
#define MT__EACH_8(m, c, h, x, ...) m(c, 8, x) MT__EACH_7(m, c, ~, __VA_ARGS__)
#define MT__EACH_9(m, c, h, x, ...) m(c, 9, x) MT__EACH_8(m, c, ~, __VA_ARGS__)
#define MT__EACH_10(m, c, h, x, ...) m(c, 10, x) MT__EACH_9(m, c, ~, __VA_ARGS__)
#define MT__EACH_11(m, c, h, x, ...) m(c, 11, x) MT__EACH_10(m, c, ~, __VA_ARGS__)
#define MT__EACH_12(m, c, h, x, ...) m(c, 12, x) MT__EACH_11(m, c, ~, __VA_ARGS__)
#define MT__EACH_13(m, c, h, x, ...) m(c, 13, x) MT__EACH_12(m, c, ~, __VA_ARGS__)
#define MT__EACH_14(m, c, h, x, ...) m(c, 14, x) MT__EACH_13(m, c, ~, __VA_ARGS__)
#define MT__EACH_15(m, c, h, x, ...) m(c, 15, x) MT__EACH_14(m, c, ~, __VA_ARGS__)
#define MT__EACH_16(m, c, h, x, ...) m(c, 16, x) MT__EACH_15(m, c, ~, __VA_ARGS__)
#define MT__EACH_17(m, c, h, x, ...) m(c, 17, x) MT__EACH_16(m, c, ~, __VA_ARGS__)
#define MT__EACH_18(m, c, h, x, ...) m(c, 18, x) MT__EACH_17(m, c, ~, __VA_ARGS__)
#define MT__EACH_19(m, c, h, x, ...) m(c, 19, x) MT__EACH_18(m, c, ~, __VA_ARGS__)
#define MT__EACH_20(m, c, h, x, ...) m(c, 20, x) MT__EACH_19(m, c, ~, __VA_ARGS__)
#define MT__EACH_21(m, c, h, x, ...) m(c, 21, x) MT__EACH_20(m, c, ~, __VA_ARGS__)
#define MT__EACH_22(m, c, h, x, ...) m(c, 22, x) MT__EACH_21(m, c, ~, __VA_ARGS__)
#define MT__EACH_23(m, c, h, x, ...) m(c, 23, x) MT__EACH_22(m, c, ~, __VA_ARGS__)
#define MT__EACH_24(m, c, h, x, ...) m(c, 24, x) MT__EACH_23(m, c, ~, __VA_ARGS__)
#define MT__EACH_25(m, c, h, x, ...) m(c, 25, x) MT__EACH_24(m, c, ~, __VA_ARGS__)
#define MT__EACH_26(m, c, h, x, ...) m(c, 26, x) MT__EACH_25(m, c, ~, __VA_ARGS__)
#define MT__EACH_27(m, c, h, x, ...) m(c, 27, x) MT__EACH_26(m, c, ~, __VA_ARGS__)
#define MT__EACH_28(m, c, h, x, ...) m(c, 28, x) MT__EACH_27(m, c, ~, __VA_ARGS__)
#define MT__EACH_29(m, c, h, x, ...) m(c, 29, x) MT__EACH_28(m, c, ~, __VA_ARGS__)
#define MT__EACH_30(m, c, h, x, ...) m(c, 30, x) MT__EACH_29(m, c, ~, __VA_ARGS__)
#define MT__EACH_31(m, c, h, x, ...) m(c, 31, x) MT__EACH_30(m, c, ~, __VA_ARGS__)
#define MT__EACH_32(m, c, h, x, ...) m(c, 32, x) MT__EACH_31(m, c, ~, __VA_ARGS__)
#define MT__EACH_33(m, c, h, x, ...) m(c, 33, x) MT__EACH_32(m, c, ~, __VA_ARGS__)
#define MT__EACH_34(m, c, h, x, ...) m(c, 34, x) MT__EACH_33(m, c, ~, __VA_ARGS__)
#define MT__EACH_35(m, c, h, x, ...) m(c, 35, x) MT__EACH_34(m, c, ~, __VA_ARGS__)
#define MT__EACH_36(m, c, h, x, ...) m(c, 36, x) MT__EACH_35(m, c, ~, __VA_ARGS__)
#define MT__EACH_37(m, c, h, x, ...) m(c, 37, x) MT__EACH_36(m, c, ~, __VA_ARGS__)
#define MT__EACH_38(m, c, h, x, ...) m(c, 38, x) MT__EACH_37(m, c, ~, __VA_ARGS__)
#define MT__EACH_39(m, c, h, x, ...) m(c, 39, x) MT__EACH_38(m, c, ~, __VA_ARGS__)
#define MT__EACH_40(m, c, h, x, ...) m(c, 40, x) MT__EACH_39(m, c, ~, __VA_ARGS__)
#define MT__EACH_41(m, c, h, x, ...) m(c, 41, x) MT__EACH_40(m, c, ~, __VA_ARGS__)
#define MT__EACH_42(m, c, h, x, ...) m(c, 42, x) MT__EACH_41(m, c, ~, __VA_ARGS__)
#define MT__EACH_43(m, c, h, x, ...) m(c, 43, x) MT__EACH_42(m, c, ~, __VA_ARGS__)
#define MT__EACH_44(m, c, h, x, ...) m(c, 44, x) MT__EACH_43(m, c, ~, __VA_ARGS__)
#define MT__EACH_45(m, c, h, x, ...) m(c, 45, x) MT__EACH_44(m, c, ~, __VA_ARGS__)
#define MT__EACH_46(m, c, h, x, ...) m(c, 46, x) MT__EACH_45(m, c, ~, __VA_ARGS__)
#define MT__EACH_47(m, c, h, x, ...) m(c, 47, x) MT__EACH_46(m, c, ~, __VA_ARGS__)
#define MT__EACH_48(m, c, h, x, ...) m(c, 48, x) MT__EACH_47(m, c, ~, __VA_ARGS__)
#define MT__EACH_49(m, c, h, x, ...) m(c, 49, x) MT__EACH_48(m, c, ~, __VA_ARGS__)
#define MT__EACH_50(m, c, h, x, ...) m(c, 50, x) MT__EACH_49(m, c, ~, __VA_ARGS__)
#define MT__EACH_51(m, c, h, x, ...) m(c, 51, x) MT__EACH_50(m, c, ~, __VA_ARGS__)
#define MT__EACH_52(m, c, h, x, ...) m(c, 52, x) MT__EACH_51(m, c, ~, __VA_ARGS__)
#define MT__EACH_53(m, c, h, x, ...) m(c, 53, x) MT__EACH_52(m, c, ~, __VA_ARGS__)
#define MT__EACH_54(m, c, h, x, ...) m(c, 54, x) MT__EACH_53(m, c, ~, __VA_ARGS__)
#define MT__EACH_55(m, c, h, x, ...) m(c, 55, x) MT__EACH_54(m, c, ~, __VA_ARGS__)
#define MT__EACH_56(m, c, h, x, ...) m(c, 56, x) MT__EACH_55(m, c, ~, __VA_ARGS__)
#define MT__EACH_57(m, c, h, x, ...) m(c, 57, x) MT__EACH_56(m, c, ~, __VA_ARGS__)
#define MT__EACH_58(m, c, h, x, ...) m(c, 58, x) MT__EACH_57(m, c, ~, __VA_ARGS__)
#define MT__EACH_59(m, c, h, x, ...) m(c, 59, x) MT__EACH_58(m, c, ~, __VA_ARGS__)
#define MT__EACH_60(m, c, h, x, ...) m(c, 60, x) MT__EACH_59(m, c, ~, __VA_ARGS__)
#define MT__EACH_61(m, c, h, x, ...) m(c, 61, x) MT__EACH_60(m, c, ~, __VA_ARGS__)
#define MT__EACH_62(m, c, h, x, ...) m(c, 62, x) MT__EACH_61(m, c, ~, __VA_ARGS__)
#define MT__EACH_63(m, c, h, x, ...) m(c, 63, x) MT__EACH_62(m, c, ~, __VA_ARGS__)
#define MT__EACH_64(m, c, h, x, ...) m(c, 64, x) MT__EACH_63(m, c, ~, __VA_ARGS__)
#define MT__EACH_65(m, c, h, x, ...) m(c, 65, x) MT__EACH_64(m, c, ~, __VA_ARGS__)
#define MT__EACH_66(m, c, h, x, ...) m(c, 66, x) MT__EACH_65(m, c, ~, __VA_ARGS__)
#define MT__EACH_67(m, c, h, x, ...) m(c, 67, x) MT__EACH_66(m, c, ~, __VA_ARGS__)
#define MT__EACH_68(m, c, h, x, ...) m(c, 68, x) MT__EACH_67(m, c, ~, __VA_ARGS__)
#define MT__EACH_69(m, c, h, x, ...) m(c, 69, x) MT__EACH_68(m, c, ~, __VA_ARGS__)
#define MT__EACH_70(m, c, h, x, ...) m(c, 70, x) MT__EACH_69(m, c, ~, __VA_ARGS__)
#define MT__EACH_71(m, c, h, x, ...) m(c, 71, x) MT__EACH_70(m, c, ~, __VA_ARGS__)
#define MT__EACH_72(m, c, h, x, ...) m(c, 72, x) MT__EACH_71(m, c, ~, __VA_ARGS__)
#define MT__EACH_73(m, c, h, x, ...) m(c, 73, x) MT__EACH_72(m, c, ~, __VA_ARGS__)
#define MT__EACH_74(m, c, h, x, ...) m(c, 74, x) MT__EACH_73(m, c, ~, __VA_ARGS__)
#define MT__EACH_75(m, c, h, x, ...) m(c, 75, x) MT__EACH_74(m, c, ~, __VA_ARGS__)
#define MT__EACH_76(m, c, h, x, ...) m(c, 76, x) MT__EACH_75(m, c, ~, __VA_ARGS__)
#define MT__EACH_77(m, c, h, x, ...) m(c, 77, x) MT__EACH_76(m, c, ~, __VA_ARGS__)
#define MT__EACH_78(m, c, h, x, ...) m(c, 78, x) MT__EACH_77(m, c, ~, __VA_ARGS__)
#define MT__EACH_79(m, c, h, x, ...) m(c, 79, x) MT__EACH_78(m, c, ~, __VA_ARGS__)
#define MT__EACH_80(m, c, h, x, ...) m(c, 80, x) MT__EACH_79(m, c, ~, __VA_ARGS__)
#define MT__EACH_81(m, c, h, x, ...) m(c, 81, x) MT__EACH_80(m, c, ~, __VA_ARGS__)
#define MT__EACH_82(m, c, h, x, ...) m(c, 82, x) MT__EACH_81(m, c, ~, __VA_ARGS__)
#define MT__EACH_83(m, c, h, x, ...) m(c, 83, x) MT__EACH_82(m, c, ~, __VA_ARGS__)
#define MT__EACH_84(m, c, h, x, ...) m(c, 84, x) MT__EACH_83(m, c, ~, __VA_ARGS__)
#define MT__EACH_85(m, c, h, x, ...) m(c, 85, x) MT__EACH_84(m, c, ~, __VA_ARGS__)
#define MT__EACH_86(m, c, h, x, ...) m(c, 86, x) MT__EACH_85(m, c, ~, __VA_ARGS__)
#define MT__EACH_87(m, c, h, x, ...) m(c, 87, x) MT__EACH_86(m, c, ~, __VA_ARGS__)
#define MT__EACH_88(m, c, h, x, ...) m(c, 88, x) MT__EACH_87(m, c, ~, __VA_ARGS__)
#define MT__EACH_89(m, c, h, x, ...) m(c, 89, x) MT__EACH_88(m, c, ~, __VA_ARGS__)
#define MT__EACH_90(m, c, h, x, ...) m(c, 90, x) MT__EACH_89(m, c, ~, __VA_ARGS__)
#define MT__EACH_91(m, c, h, x, ...) m(c, 91, x) MT__EACH_90(m, c, ~, __VA_ARGS__)
#define MT__EACH_92(m, c, h, x, ...) m(c, 92, x) MT__EACH_91(m, c, ~, __VA_ARGS__)
#define MT__EACH_93(m, c, h, x, ...) m(c, 93, x) MT__EACH_92(m, c, ~, __VA_ARGS__)
#define MT__EACH_94(m, c, h, x, ...) m(c, 94, x) MT__EACH_93(m, c, ~, __VA_ARGS__)
#define MT__EACH_95(m, c, h, x, ...) m(c, 95, x) MT__EACH_94(m, c, ~, __VA_ARGS__)
#define MT__EACH_96(m, c, h, x, ...) m(c, 96, x) MT__EACH_95(m, c, ~, __VA_ARGS__)
#define MT__EACH_97(m, c, h, x, ...) m(c, 97, x) MT__EACH_96(m, c, ~, __VA_ARGS__)
#define MT__EACH_98(m, c, h, x, ...) m(c, 98, x) MT__EACH_97(m, c, ~, __VA_ARGS__)
#define MT__EACH_99(m, c, h, x, ...) m(c, 99, x) MT__EACH_98(m, c, ~, __VA_ARGS__)
#define MT__EACH_100(m, c, h, x, ...) m(c, 100, x) MT__EACH_99(m, c, ~, __VA_ARGS__)
#define MT__EACH_101(m, c, h, x, ...) m(c, 101, x) MT__EACH_100(m, c, ~, __VA_ARGS__)
#define MT__EACH_102(m, c, h, x, ...) m(c, 102, x) MT__EACH_101(m, c, ~, __VA_ARGS__)
#define MT__EACH_103(m, c, h, x, ...) m(c, 103, x) MT__EACH_102(m, c, ~, __VA_ARGS__)
#define MT__EACH_104(m, c, h, x, ...) m(c, 104, x) MT__EACH_103(m, c, ~, __VA_ARGS__)
#define MT__EACH_105(m, c, h, x, ...) m(c, 105, x) MT__EACH_104(m, c, ~, __VA_ARGS__)
#define MT__EACH_106(m, c, h, x, ...) m(c, 106, x) MT__EACH_105(m, c, ~, __VA_ARGS__)
#define MT__EACH_107(m, c, h, x, ...) m(c, 107, x) MT__EACH_106(m, c, ~, __VA_ARGS__)
#define MT__EACH_108(m, c, h, x, ...) m(c, 108, x) MT__EACH_107(m, c, ~, __VA_ARGS__)
#define MT__EACH_109(m, c, h, x, ...) m(c, 109, x) MT__EACH_108(m, c, ~, __VA_ARGS__)
#define MT__EACH_110(m, c, h, x, ...) m(c, 110, x) MT__EACH_109(m, c, ~, __VA_ARGS__)
#define MT__EACH_111(m, c, h, x, ...) m(c, 111, x) MT__EACH_110(m, c, ~, __VA_ARGS__)
#define MT__EACH_112(m, c, h, x, ...) m(c, 112, x) MT__EACH_111(m, c, ~, __VA_ARGS__)
#define MT__EACH_113(m, c, h, x, ...) m(c, 113, x) MT__EACH_112(m, c, ~, __VA_ARGS__)
#define MT__EACH_114(m, c, h, x, ...) m(c, 114, x) MT__EACH_113(m, c, ~, __VA_ARGS__)
#define MT__EACH_115(m, c, h, x, ...) m(c, 115, x) MT__EACH_114(m, c, ~, __VA_ARGS__)
#define MT__EACH_116(m, c, h, x, ...) m(c, 116, x) MT__EACH_115(m, c, ~, __VA_ARGS__)
#define MT__EACH_117(m, c, h, x, ...) m(c, 117, x) MT__EACH_116(m, c, ~, __VA_ARGS__)
#define MT__EACH_118(m, c, h, x, ...) m(c, 118, x) MT__EACH_117(m, c, ~, __VA_ARGS__)
#define MT__EACH_119(m, c, h, x, ...) m(c, 119, x) MT__EACH_118(m, c, ~, __VA_ARGS__)
#define MT__EACH_120(m, c, h, x, ...) m(c, 120, x) MT__EACH_119(m, c, ~, __VA_ARGS__)
#define MT__EACH_121(m, c, h, x, ...) m(c, 121, x) MT__EACH_120(m, c, ~, __VA_ARGS__)
#define MT__EACH_122(m, c, h, x, ...) m(c, 122, x) MT__EACH_121(m, c, ~, __VA_ARGS__)
#define MT__EACH_123(m, c, h, x, ...) m(c, 123, x) MT__EACH_122(m, c, ~, __VA_ARGS__)
#define MT__EACH_124(m, c, h, x, ...) m(c, 124, x) MT__EACH_123(m, c, ~, __VA_ARGS__)
#define MT__EACH_125(m, c, h, x, ...) m(c, 125, x) MT__EACH_124(m, c, ~, __VA_ARGS__)
#define MT__EACH_126(m, c, h, x, ...) m(c, 126, x) MT__EACH_125(m, c, ~, __VA_ARGS__)
#define MT__EACH_127(m, c, h, x, ...) m(c, 127, x) MT__EACH_126(m, c, ~, __VA_ARGS__)
#define MT__EACH_128(m, c, h, x, ...) m(c, 128, x) MT__EACH_127(m, c, ~, __VA_ARGS__)

#define MT__ITEMS_16_OF(p, c, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P) \
    MT__ITEM(p, c, A) MT__ITEM(p, c, B) MT__ITEM(p, c, C) MT__ITEM(p, c, D) MT__ITEM(p, c, E) \
    MT__ITEM(p, c, F) MT__ITEM(p, c, G) MT__ITEM(p, c, H) MT__ITEM(p, c, I) MT__ITEM(p, c, J) \
    MT__ITEM(p, c, K) MT__ITEM(p, c, L) MT__ITEM(p, c, M) MT__ITEM(p, c, N) MT__ITEM(p, c, O) \
    MT__ITEM(p, c, P)
#define MT__ITEMS_0(p, c, ...)
#define MT__ITEMS_1(p, c, h, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, ...) \
    MT__ITEMS_16_OF(p, c, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P) \
    MT__ITEMS_0(p, c, ~, __VA_ARGS__)
#define MT__ITEMS_2(p, c, h, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, ...) \
    MT__ITEMS_16_OF(p, c, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P) \
    MT__ITEMS_1(p, c, ~, __VA_ARGS__)
#define MT__ITEMS_3(p, c, h, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, ...) \
    MT__ITEMS_16_OF(p, c, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P) \
    MT__ITEMS_2(p, c, ~, __VA_ARGS__)
#define MT__ITEMS_4(p, c, h, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, ...) \
    MT__ITEMS_16_OF(p, c, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P) \
    MT__ITEMS_3(p, c, ~, __VA_ARGS__)
#define MT__ITEMS_5(p, c, h, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, ...) \
    MT__ITEMS_16_OF(p, c, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P) \
    MT__ITEMS_4(p, c, ~, __VA_ARGS__)
#define MT__ITEMS_6(p, c, h, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, ...) \
    MT__ITEMS_16_OF(p, c, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P) \
    MT__ITEMS_5(p, c, ~, __VA_ARGS__)
#define MT__ITEMS_7(p, c, h, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, ...) \
    MT__ITEMS_16_OF(p, c, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P) \
    MT__ITEMS_6(p, c, ~, __VA_ARGS__)
#define MT__ITEMS_8(p, c, h, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, ...) \
    MT__ITEMS_16_OF(p, c, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P) \
    MT__ITEMS_7(p, c, ~, __VA_ARGS__)
// clang-format on

#endif
