/* The short, unprefixed macros that windows.h defines, which break a header using their names. */
#define near
#define far
#define pascal
#define cdecl
#define IN
#define OUT
#define OPTIONAL
#define NEAR
#define FAR
#define CONST
#define CALLBACK
#define WINAPI
#define ERROR 1
#define DELETE 1
#define IGNORE 1
#define INFINITE 1
#define ABSOLUTE 1
#define RELATIVE 1
#define OPAQUE 1
#define TRANSPARENT 1
#define DIFFERENCE 1
#define MAX_PATH 1
#define TRUE 1
#define FALSE 1
#define VOID void
#define small char
#define hyper long long
#define interface struct
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
