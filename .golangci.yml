version: "2"

linters:
  default: standard
  disable:
    - govet # .ci/run runs go vet itself
  enable:
    - copyloopvar
    - depguard
    - gocritic
    - misspell
    - nolintlint
    - unconvert
  settings:
    depguard: # the layers of docs/architecture.md
      rules:
        core:
          list-mode: lax
          files: ["!$test", "**/internal/bootstrap/**", "**/internal/cache/**", "**/internal/classfile/**", "**/internal/classpath/**", "**/internal/code/**", "**/internal/deflate/**", "**/internal/eventscript/**", "**/internal/fdlibm/**", "**/internal/hash/**", "**/internal/identity/**", "**/internal/insource/**", "**/internal/javac/**", "**/internal/junit/**", "**/internal/ltl/**", "**/internal/model/**", "**/internal/nullmessage/**", "**/internal/page/**", "**/internal/project/**", "**/internal/region/**", "**/internal/smt/**", "**/internal/source/**", "**/internal/sqlite/**", "**/internal/star/**", "**/internal/text/**", "**/internal/trace/**", "**/internal/tracetest/**", "**/internal/verdict/**", "**/internal/verify/**", "**/internal/vfs/**", "**/internal/weave/**", "**/internal/heap/**", "**/internal/jdk/**", "**/internal/reduce/**", "**/internal/tags/**", "**/internal/vm/**", "**/internal/engine/**", "**/internal/ext/**", "**/internal/record/**", "**/internal/analyze/**", "**/internal/diagnose/**", "**/internal/report/**", "**/internal/scan/**", "**/internal/store/**", "**/internal/traceserver/**", "**/internal/search/**"]
          deny:
            - {pkg: github.com/sojourner-mc/sojourner/internal/abstraction, desc: the core imports no feature}
            - {pkg: github.com/sojourner-mc/sojourner/internal/contract, desc: the core imports no feature}
            - {pkg: github.com/sojourner-mc/sojourner/internal/coverage, desc: the core imports no feature}
            - {pkg: github.com/sojourner-mc/sojourner/internal/envgen, desc: the core imports no feature}
            - {pkg: github.com/sojourner-mc/sojourner/internal/guards, desc: the core imports no feature}
            - {pkg: github.com/sojourner-mc/sojourner/internal/livelock, desc: the core imports no feature}
            - {pkg: github.com/sojourner-mc/sojourner/internal/numeric, desc: the core imports no feature}
            - {pkg: github.com/sojourner-mc/sojourner/internal/sequence, desc: the core imports no feature}
            - {pkg: github.com/sojourner-mc/sojourner/internal/slice, desc: the core imports no feature}
            - {pkg: github.com/sojourner-mc/sojourner/internal/statechart, desc: the core imports no feature}
            - {pkg: github.com/sojourner-mc/sojourner/internal/swing, desc: the core imports no feature}
            - {pkg: github.com/sojourner-mc/sojourner/internal/symbolic, desc: the core imports no feature}
            - {pkg: github.com/sojourner-mc/sojourner/internal/temporal, desc: the core imports no feature}
            - {pkg: github.com/sojourner-mc/sojourner/internal/testgen, desc: the core imports no feature}
            - {pkg: github.com/sojourner-mc/sojourner/internal/feature, desc: the core imports no feature}
            - {pkg: github.com/sojourner-mc/sojourner/internal/jpf, desc: the core imports no feature}
            - {pkg: github.com/sojourner-mc/sojourner/internal/counterexample, desc: the core imports no feature}
            - {pkg: github.com/sojourner-mc/sojourner/internal/checkpoint, desc: the core imports no feature}
            - {pkg: github.com/sojourner-mc/sojourner/internal/cluster, desc: the core imports no feature}
        front:
          list-mode: lax
          files: ["!$test", "**/internal/**", "!**/internal/cli/**"]
          deny:
            - {pkg: github.com/sojourner-mc/sojourner/internal/cli, desc: nothing imports the front ends}
            - {pkg: github.com/sojourner-mc/sojourner/internal/workbench, desc: nothing imports the front ends}
        plain:
          list-mode: lax
          files: ["!$test", "**/internal/bootstrap/**", "**/internal/cache/**", "**/internal/classfile/**", "**/internal/classpath/**", "**/internal/code/**", "**/internal/deflate/**", "**/internal/eventscript/**", "**/internal/fdlibm/**", "**/internal/hash/**", "**/internal/identity/**", "**/internal/insource/**", "**/internal/javac/**", "**/internal/junit/**", "**/internal/ltl/**", "**/internal/model/**", "**/internal/nullmessage/**", "**/internal/page/**", "**/internal/project/**", "**/internal/region/**", "**/internal/smt/**", "**/internal/source/**", "**/internal/sqlite/**", "**/internal/star/**", "**/internal/text/**", "**/internal/trace/**", "**/internal/tracetest/**", "**/internal/verdict/**", "**/internal/verify/**", "**/internal/vfs/**", "**/internal/weave/**", "**/internal/analyze/**", "**/internal/diagnose/**", "**/internal/report/**", "**/internal/scan/**", "**/internal/store/**", "**/internal/traceserver/**"]
          deny:
            - {pkg: github.com/sojourner-mc/sojourner/internal/heap, desc: data and traces know nothing of the machine}
            - {pkg: github.com/sojourner-mc/sojourner/internal/jdk, desc: data and traces know nothing of the machine}
            - {pkg: github.com/sojourner-mc/sojourner/internal/reduce, desc: data and traces know nothing of the machine}
            - {pkg: github.com/sojourner-mc/sojourner/internal/tags, desc: data and traces know nothing of the machine}
            - {pkg: github.com/sojourner-mc/sojourner/internal/vm, desc: data and traces know nothing of the machine}
            - {pkg: github.com/sojourner-mc/sojourner/internal/search, desc: data and traces know nothing of the machine}
            - {pkg: github.com/sojourner-mc/sojourner/internal/engine, desc: data and traces know nothing of the machine}
            - {pkg: github.com/sojourner-mc/sojourner/internal/ext, desc: data and traces know nothing of the machine}
            - {pkg: github.com/sojourner-mc/sojourner/internal/record, desc: data and traces know nothing of the machine}
        machine:
          list-mode: lax
          files: ["!$test", "**/internal/heap/**", "**/internal/jdk/**", "**/internal/reduce/**", "**/internal/tags/**", "**/internal/vm/**"]
          deny:
            - {pkg: github.com/sojourner-mc/sojourner/internal/search, desc: the machine knows nothing of searches or reports}
            - {pkg: github.com/sojourner-mc/sojourner/internal/engine, desc: the machine knows nothing of searches or reports}
            - {pkg: github.com/sojourner-mc/sojourner/internal/ext, desc: the machine knows nothing of searches or reports}
            - {pkg: github.com/sojourner-mc/sojourner/internal/record, desc: the machine knows nothing of searches or reports}
            - {pkg: github.com/sojourner-mc/sojourner/internal/analyze, desc: the machine knows nothing of searches or reports}
            - {pkg: github.com/sojourner-mc/sojourner/internal/diagnose, desc: the machine knows nothing of searches or reports}
            - {pkg: github.com/sojourner-mc/sojourner/internal/report, desc: the machine knows nothing of searches or reports}
            - {pkg: github.com/sojourner-mc/sojourner/internal/scan, desc: the machine knows nothing of searches or reports}
            - {pkg: github.com/sojourner-mc/sojourner/internal/store, desc: the machine knows nothing of searches or reports}
            - {pkg: github.com/sojourner-mc/sojourner/internal/traceserver, desc: the machine knows nothing of searches or reports}
        search:
          list-mode: lax
          files: ["!$test", "**/internal/search/**"]
          deny: [{pkg: github.com/sojourner-mc/sojourner/internal/, desc: "a search sees an interface, and no JVM"}]
          allow:
            - github.com/sojourner-mc/sojourner/internal/hash
            - github.com/sojourner-mc/sojourner/internal/region
        state:
          list-mode: lax
          files: ["!$test", "**/internal/heap/**", "**/internal/reduce/**"]
          deny: [{pkg: github.com/sojourner-mc/sojourner/internal/, desc: the heap and the reduction lie below the machine}]
          allow:
            - github.com/sojourner-mc/sojourner/internal/hash
            - github.com/sojourner-mc/sojourner/internal/region
        features:
          list-mode: lax
          files: ["!$test", "**/internal/abstraction/**", "**/internal/contract/**", "**/internal/coverage/**", "**/internal/envgen/**", "**/internal/guards/**", "**/internal/livelock/**", "**/internal/numeric/**", "**/internal/sequence/**", "**/internal/slice/**", "**/internal/statechart/**", "**/internal/swing/**", "**/internal/symbolic/**", "**/internal/temporal/**", "**/internal/testgen/**"]
          deny:
            - {pkg: github.com/sojourner-mc/sojourner/internal/feature, desc: a feature neither installs nor reports itself}
            - {pkg: github.com/sojourner-mc/sojourner/internal/report, desc: a feature neither installs nor reports itself}
            - {pkg: github.com/sojourner-mc/sojourner/internal/jpf$, desc: a feature neither installs nor reports itself}
            - {pkg: github.com/sojourner-mc/sojourner/internal/counterexample, desc: a feature neither installs nor reports itself}

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
