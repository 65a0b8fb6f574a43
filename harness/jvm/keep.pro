# What R8 or ProGuard must keep of the twins and of the libraries. All else may be changed.
-keep class kcts.jvm.Main { public static void main(java.lang.String[]); }

# Field updaters find these by name. The rules that kotlinx.coroutines ships ask for the same.
-keepclassmembers class kotlinx.coroutines.**, kotlin.coroutines.SafeContinuation { volatile <fields>; }

# Annotations that are not there at run time, and classes that only Android has.
-dontwarn org.jetbrains.annotations.**, org.codehaus.mojo.**, android.**
