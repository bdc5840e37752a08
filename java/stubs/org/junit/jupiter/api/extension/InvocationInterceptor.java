package org.junit.jupiter.api.extension;

import java.lang.reflect.Method;

public interface InvocationInterceptor extends Extension {
    interface Invocation<T> {
        T proceed() throws Throwable;

        void skip();
    }

    void interceptBeforeEachMethod(Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) throws Throwable;

    void interceptAfterEachMethod(Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) throws Throwable;

    void interceptTestMethod(Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) throws Throwable;

    void interceptTestTemplateMethod(Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) throws Throwable;

    <T> T interceptTestFactoryMethod(Invocation<T> call, ReflectiveInvocationContext<Method> method, ExtensionContext context) throws Throwable;
}
