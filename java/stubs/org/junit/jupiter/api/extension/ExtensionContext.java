package org.junit.jupiter.api.extension;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.Optional;

public interface ExtensionContext {
    Optional<ExtensionContext> getParent();

    Optional<AnnotatedElement> getElement();

    String getUniqueId();

    Class<?> getRequiredTestClass();

    Method getRequiredTestMethod();

    Optional<String> getConfigurationParameter(String key);
}
