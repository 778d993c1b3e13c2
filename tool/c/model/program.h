// What c/read finds in one file.
#pragma once

#include "c/model/jump_target.h"
#include "c/model/node.h"
#include "c/model/saving.h"
#include "c/model/twins.h"
#include "c/model/type.h"
#include "model/names.h"
#include "model/summary.h"

#include <optional>
#include <span>

namespace yieldc {

struct Variable {
    enum class Origin : std::uint8_t { Parameter, Local, Literal, Temporary };

    Origin origin = Origin::Local;
    std::string name;
    Location location = 0;
    Index type = none;
    Index scope = 0;             // 0 is the whole function
    std::vector<Index> mentions; // tokens that name it, apart from its declaration
    Index declaration = none;    // the token of its name
    Range expression;            // whose value it holds, if it has no name
    Index cleanup = none;        // from its cleanup attribute
    bool isConst = false;        // as declared; its Type leaves that out
    bool shadowed = false;       // its name means something else at a suspension
    bool pinned = false;         // used in a place that has no Node, such as a cast's array bound
    bool isNamedInMacro = false; // and the tree has no mention, since the macro drops it
    bool isInMacro = false;      // some mention is, under one definition or another
    bool needsField = false;     // used outside its block: by a cleanup, or by code that is moved
};

// A type or static variable declared in a body, which a frame or a cleanup may need outside it.
struct LocalDeclaration {
    Range range;
    std::string forward;             // declares its tags
    std::vector<Substitution> edits; // give it its file-scope names, and remove it from the body
    bool needsSemicolon = false;
    std::string packing; // the argument of the #pragma pack in force, if any
    Needs needs;
};

struct Cleanup {
    Index token = 0;
    Range statements; // of a yc_defer
    Needs needs;
    std::string function; // of a cleanup attribute
    Index variable = none;
    Index race = none; // or else it cancels the arms of this race
};

// Something that lowering changes, and warns of, if the plan turns out a certain way.
struct Caveat {
    enum class Condition : std::uint8_t {
        Stackless,
        PrivateStack,
        InFrame,          // subject: a variable
        FirstClauseMoves, // subject: the token `for`
    };

    Condition condition = Condition::Stackless;
    Index subject = none;
    Location location = 0;
    std::string message;
};

// A use of a variable that has no Node, since only a macro's other definition makes it.
struct UnseenAccess {
    Index token = 0;
    Index variable = 0;
    Access access = Access::Read;
};

// A preprocessor directive in a body, taken or skipped.
struct Directive {
    enum class Kind : std::uint8_t { If, Else, Endif, Macro, Pragma, Other };

    Kind kind = Kind::Other;
    Index offset = 0;
    std::string macro; // that it defines or undefines
};

// What it takes to write a body's text more than once. c/analysis/repetition.h uses it.
struct Repetition {
    std::string obstacle; // why no two copies would mean the same
    std::vector<Directive> directives;
    std::vector<Index> labels;          // the token of each, even if it has no Node
    std::set<Index> sharedDeclarations; // statics and structs, of which there must be only one
};

struct Body {
    Range definition; // with the signature
    Node root;
    std::vector<Variable> variables; // parameters first
    std::vector<Type> types;
    std::vector<LocalDeclaration> declarations;
    std::vector<Cleanup> cleanups;
    std::vector<JumpTarget> jumpTargets;
    std::vector<Index> bufferReleases; // the first tokens of calls that may free a jmp_buf
    std::vector<Checkpoint> checkpoints;
    Index scopeCount = 1;
    Index labelCount = 0;
    std::vector<Index> addressedLabels;
    std::vector<Caveat> caveats;
    Repetition repetition;
    std::vector<Obstacle> obstacles;          // to the stackless engine
    std::optional<Obstacle> exposedMemory;    // stack memory, not a variable, whose address is kept
    std::vector<Index> callees;               // each once
    bool variesByCompiler = false;            // a macro may hold statements that the tree lacks
    std::vector<UnseenAccess> unseenAccesses; // by token
    std::vector<PointerCall> pointerCalls;
    std::vector<DriverQuery> driverQueries;
    bool passesAnyValues = false; // as a twin's does
    bool isStandIn = false;       // it is empty, and ordinary code runs on a stack in its place
    bool returnsVoid = false;
    bool mustNotInline = false; // which would lose an attribute, such as its section
    bool isDeclaredInline = false;
    bool callsOrdinaryCode = false;
    bool hasEffectsOnEntry = false; // in a parameter's bound, so no call may enter it twice
    bool usesOwnName = false;       // as __func__
    std::string prettyName;         // Clang's __PRETTY_FUNCTION__, if it is used
    std::string attributes;         // that belong on the code, such as its section
    Index inlineKeyword = none;     // of a C99 inline definition, which makes no symbol
};

struct Parameter {
    std::string name;
    Type type;
    // GCC warns unless each prototype repeats the bound of a parameter declared as an array.
    // This is also the true type of one that is carried as a void pointer.
    std::optional<Type> asArray;
    Index bound = none; // the parameter that goes in the `[]` of asArray
};

// What a generated header says of a coroutine whose body is out of sight.
struct Provided {
    bool hasChain = false;
    bool needsCancel = false;
    bool canClone = false;
    bool hasStart = false;
    std::string whyUnsaved; // completes "it ..."; empty if it has a table for yc_save
    std::uint64_t bytes = 0;
    std::uint64_t align = 1;
    Needs needs;
};

struct Coroutine {
    std::string name;
    Location location = 0;
    std::string where; // "file:line"
    EngineRequest request = EngineRequest::Any;
    std::optional<Type> result;
    std::optional<Type> qualifiedResult; // as in `const int f(void)`, which Clang wants repeated
    std::optional<Type> yielded;
    std::optional<Type> received;
    std::vector<Parameter> parameters;
    bool variadic = false;
    bool exported = false;
    bool isStatic = false;
    Role role = Role::Annotated;
    Reached reached;
    bool isDeprecated = false;
    std::string visibility; // an attribute for what is exported in its place
    std::string target;     // an attribute that decides how vectors are passed
    std::optional<Provided> provided;
    std::vector<Range> staticPrototypes; // which would be left without a definition
    bool needsStub = false;              // as must one that can't be removed
    std::optional<Body> body;

    // Whether files share its Type and its Args, and what the names of those end with.
    [[nodiscard]] bool isLinked() const { return exported || reached.fromElsewhere; }
    [[nodiscard]] const std::string &stem() const {
        return reached.symbol.empty() ? name : reached.symbol;
    }
};

// A constant that holds what a pointer to it does. A lowered header may have one of its own.
inline std::string addressNameOf(const Coroutine &target) {
    return (target.body || target.reached.isElsewhere ? "yc_address_" : "yc_own_address_") +
           target.stem();
}

enum class Form : std::uint8_t {
    Frame,
    Init,
    Next,
    Send,
    Close,
    Result,
    Destroy,
    Clone,
    Save, // or load
    HandleOf,
    New,
    Address, // or a call from ordinary code
};

// A place that names a coroutine.
struct Use {
    Form form = Form::Frame;
    Index coroutine = 0;
    Index user = none; // the coroutine that it stands in
    Location location = 0;
    Index token = 0;       // the name; none in an included file
    Index declaration = 0; // the first token of the file-scope declaration around it
};

struct Program {
    Source source;
    bool isHeader = false;
    bool usesPacking = false; // #pragma pack
    std::vector<Coroutine> coroutines;
    std::vector<Use> uses;
    std::vector<Callback> callbacks;
    bool hasOrdinaryForms = false;     // such as a yc_yield() outside a coroutine
    bool mayAskForDriver = false;      // by a yc_can_suspend() here, or in the scanned program
    bool lacksRuntime = false;         // <yieldc.h> is not included before the first twin
    std::vector<Substitution> edits;   // that hold whatever the plans are
    std::vector<std::string> includes; // the input's own directives
    NameSet takenNames;                // macros, typedefs, and identifiers that start with yc_
    NameSet fileNames;                 // given to local declarations, in case they are hoisted
    SavingFacts saving;
};

// The directives between these tokens of a body, and the macros that those change.
std::span<const Directive> directivesIn(const Source &source, const Body &body, Range range);
std::set<std::string> macrosChangedIn(const Source &source, const Body &body, Range range);

// A stand-in, for a coroutine that only calls ordinary code on a stack.
Body bodyOnStack(const Coroutine &coroutine, Range definition, Obstacle why);
// Gives a twin such a body, and drops the checks that its own would have needed.
void putOnStack(Program &program, Index twin, Range definition, Obstacle why);

// The coroutines that have bodies, in the order of the file.
std::vector<Index> definedCoroutines(const Program &program);

} // namespace yieldc
