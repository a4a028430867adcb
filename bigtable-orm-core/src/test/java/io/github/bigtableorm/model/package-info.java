/**
 * The write model test. Hosts with skewed clocks share a few rows while answers are lost, and a checker decides whether
 * a correct store could have given each row's history.
 */
package io.github.bigtableorm.model;
