// What yc_save needs to know of a file: what c/read finds, and what c/analysis/saving.h decides.
#pragma once

#include "c/model/type.h"
#include "model/summary.h"

#include <map>

namespace yieldc {

struct ShapeMember {
    std::string name;
    Index shape = none;
    unsigned width = 0; // of a bit-field
    bool isConst = false;
};

struct ShapeConstant {
    std::string name;
    std::string value; // an expression for it at file scope
    std::string number;
};

// A type, taken apart into what a save holds of it.
struct Shape {
    enum class Kind : std::uint8_t {
        Opaque, // not a value of the save, unless it has a saver; but pointers may point to it
        Integer,
        Float,
        Complex,
        Char,
        Bool,
        Enum,
        Pointer,
        FunctionPointer,
        Array,
        Struct,
        Union,
        Frame,
    };

    Kind kind = Kind::Opaque;
    std::string name;   // canonical, so the same in every file
    std::string target; // that of what a pointer points to
    bool isTargetComplete = false;
    bool isSigned = false; // these two are as Clang sees the target
    std::uint64_t bits = 0;
    std::uint64_t length = 0;
    Index element = none; // of an array; or the object of a pointer that has a saver
    Index coroutine = none;
    std::vector<ShapeMember> members;
    std::vector<ShapeConstant> constants;
    std::vector<std::string> conditions; // for #if, under which it would have other members
    std::string saver;                   // the yc_saver's symbol
    std::string saverName;               // empty for one of the runtime's

    // Why it can't be saved, as ".cell[0]" and "is a union".
    std::string refusedPart, refusal;
};

struct Checkpoint {
    std::string name;
    Location location = 0;
    Range statement; // that follows it
};

// A body as it is written, which is the same under every compiler's headers.
struct WrittenBody {
    std::vector<std::string> words;      // its tokens before any macro is expanded
    std::vector<Index> wordOf;           // for each token of the definition
    std::uint64_t hash = 0;              // of those, and of the user's macros that they name
    std::vector<std::string> positionOf; // for each token, as "12" or "12/MACRO.3"
    std::set<Index> numberedNames;       // tokens that ## may have made of __LINE__ or __COUNTER__
};

// A yc_archive_bind of memory whose type is known.
struct TypedBinding {
    Index token = 0;       // the function's name
    Index declaration = 0; // the first token of the file-scope declaration around it
    Type element;
    Index shape = none;
};

struct SavingFacts {
    // The file includes <yieldc/archive.h> or has a yc_checkpoint, or its --program saves.
    bool isWanted = false;
    std::vector<Shape> shapes;
    std::map<const void *, Index> shapeOf; // by Type::parsed
    Index intShape = none;                 // for the flags that lowering adds
    std::map<Index, WrittenBody> written;  // by coroutine
    std::vector<TypedBinding> bindings;
    // The tokens in branches of the system's macros that never run. Under -O2, glibc's toupper has
    // its argument in two of those as well.
    std::set<Index> idleTokens;
};

struct SavedVariable {
    Index id = none;
    Index shape = none;
    std::string key;
    bool isPointedAt = false;
    bool isOptional = false; // a save may lack it
};

struct SavedPlace {
    Index suspension = none; // none at the start
    std::string checkpoint;
    std::string position; // which tells a place without a name
    std::string target;   // of a call through a pointer, which has a place for each
    std::vector<SavedVariable> variables;
    std::vector<std::string> cleanups;
    std::optional<Obstacle> refusal;
};

struct SavedFrame {
    std::vector<SavedPlace> places; // the start is first
    Index resultShape = none;
    Index inputShape = none;
    std::optional<Obstacle> refusal;    // of the whole frame, which then has no places
    std::optional<Obstacle> endRefusal; // of its result
    std::optional<Obstacle> obstacle;   // any refusal, its own or a callee's
    bool isSavedHere = false;           // some yc_save or yc_load of this file reaches it
};

} // namespace yieldc
