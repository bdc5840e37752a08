package feature

import "github.com/sojourner-mc/sojourner/internal/contract"

var contracts = wovenAnnotations("contracts", contract.Weaver)
